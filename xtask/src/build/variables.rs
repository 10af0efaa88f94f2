//! The environment that `cargo bench` would give a benchmark.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_config2::Config;
use cargo_metadata::{BuildScript, Package};

const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// What cargo's configuration, the package's manifest and its build script set.
pub(super) fn of_package(
    package: &Package,
    scripts: &[BuildScript],
    config: &Config,
) -> Vec<(String, OsString)> {
    let configured = config.env.iter().filter(|(name, it)| it.force || env::var_os(name).is_none());
    let mut all = Vec::from_iter(configured.map(|(name, it)| (name.clone(), it.value.clone())));
    let mut set = |name: &str, value: &str| all.push((name.to_owned(), value.into()));
    set("CARGO_MANIFEST_DIR", package.manifest_path.parent().map_or("", |path| path.as_str()));
    set("CARGO_PKG_NAME", &package.name);
    set("CARGO_PKG_VERSION", &package.version.to_string());
    for script in scripts.iter().filter(|script| script.package_id == package.id) {
        set("OUT_DIR", script.out_dir.as_str());
        script.env.iter().for_each(|(name, value)| set(name, value));
    }
    all
}

/// Where to find the shared libraries that were built in `directory`, and then those in `others`.
pub(super) fn library_path(
    scripts: &[BuildScript],
    directory: &Path,
    others: [PathBuf; 2],
) -> Result<(String, OsString)> {
    let linked = scripts.iter().flat_map(|script| &script.linked_paths).map(|path| path.as_str());
    let linked = linked.map(|path| PathBuf::from(path.split_once('=').map_or(path, |(_, it)| it)));
    let inherited = env::var_os(LIBRARY_PATH).filter(|paths| !paths.is_empty());
    let paths = linked.filter(|path| path.starts_with(directory)).chain(others);
    let paths = paths.chain(inherited.iter().flat_map(env::split_paths));
    Ok((LIBRARY_PATH.to_owned(), env::join_paths(paths)?))
}
