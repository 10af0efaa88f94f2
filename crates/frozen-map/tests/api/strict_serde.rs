//! The functions for `deserialize_with`.

use frozen_map::{FrozenMap, FrozenSet, FrozenStrMap, FrozenStrSet};
use serde_json::Deserializer;

/// The number of keys that were read, or the error.
macro_rules! read {
    ($function:expr, $json:literal) => {
        $function(&mut Deserializer::from_str($json))
            .map(|it| it.len())
            .map_err(|it| it.to_string())
    };
}

#[test]
fn a_key_that_comes_twice_is_named() {
    let twice = |key: &str| Err(format!("the key {key} is given twice, at indices 0 and 1"));
    assert_eq!(read!(FrozenMap::<u8, u8>::deserialize_unique, r#"{"1":1,"1":2}"#), twice("1"));
    assert_eq!(read!(FrozenSet::<u8>::deserialize_unique, "[1,1]"), twice("1"));
    assert_eq!(read!(FrozenStrMap::<u8>::deserialize_unique, r#"{"a":1,"a":2}"#), twice(r#""a""#));
    assert_eq!(read!(FrozenStrMap::<u8>::deserialize_unique, r#"{"a":1,"A":2}"#), Ok(2));
    assert_eq!(read!(FrozenStrSet::deserialize_unique, r#"["a","a"]"#), twice(r#""a""#));

    let (map, set) = (
        FrozenStrMap::<u8>::deserialize_unique_ignoring_ascii_case,
        FrozenStrSet::deserialize_unique_ignoring_ascii_case,
    );
    assert_eq!(read!(map, r#"{"a":1,"A":2}"#), twice(r#""A""#));
    assert_eq!(read!(set, r#"["a","A"]"#), twice(r#""A""#));
}

#[test]
fn a_collection_that_ignores_case_can_come_back_equal() {
    let (map, set) = (
        FrozenStrMap::ignoring_ascii_case([("Age", 1)]),
        FrozenStrSet::ignoring_ascii_case(["Age"]),
    );
    let stored = [serde_json::to_value(&map).unwrap(), serde_json::to_value(&set).unwrap()];
    assert_eq!(FrozenStrMap::deserialize_ignoring_ascii_case(&stored[0]).unwrap(), map);
    assert_eq!(FrozenStrSet::deserialize_ignoring_ascii_case(&stored[1]).unwrap(), set);
}
