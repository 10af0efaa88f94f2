//! The crate through its public API. One program for all of it compiles generic code once.

mod collections;
mod layouts;
mod queries;
mod static_tables;
mod strict_serde;
mod unruly_keys;
