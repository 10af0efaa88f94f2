//! Maps are written as maps and sets as sequences, exactly as std's are.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{FrozenMap, FrozenSet, FrozenStrMap, FrozenStrSet};

impl<K: Serialize, V: Serialize> Serialize for FrozenMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

/// The output does not record whether the map ignores case.
impl<V: Serialize> Serialize for FrozenStrMap<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<K: Serialize> Serialize for FrozenSet<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

/// The output does not record whether the set ignores case.
impl Serialize for FrozenStrSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de, K: Deserialize<'de> + Hash + Eq, V: Deserialize<'de>> Deserialize<'de>
    for FrozenMap<K, V>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pairs(deserializer).map(Self::from_iter)
    }
}

/// Produces a case-sensitive map. To ignore case, use [`FrozenStrMap::deserialize_ignoring_ascii_case`].
impl<'de, V: Deserialize<'de>> Deserialize<'de> for FrozenStrMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pairs::<String, V, D>(deserializer).map(Self::from_iter)
    }
}

impl<'de, K: Deserialize<'de> + Hash + Eq> Deserialize<'de> for FrozenSet<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}

/// Produces a case-sensitive set. To ignore case, use [`FrozenStrSet::deserialize_ignoring_ascii_case`].
impl<'de> Deserialize<'de> for FrozenStrSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<String>::deserialize(deserializer).map(Self::from_iter)
    }
}

impl<K: Hash + Eq + fmt::Debug, V> FrozenMap<K, V> {
    /// Deserialises the collection and rejects duplicate keys. Use it with serde's `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal. The error names the key.
    pub fn deserialize_unique<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>
    where
        V: Deserialize<'de>,
        K: Deserialize<'de>,
    {
        Self::try_from_iter(pairs(deserializer)?).map_err(Error::custom)
    }
}

impl<K: Hash + Eq + fmt::Debug> FrozenSet<K> {
    /// Deserialises the collection and rejects duplicate keys. Use it with serde's `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal. The error names the key.
    pub fn deserialize_unique<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>
    where
        K: Deserialize<'de>,
    {
        Self::try_from_iter(Vec::deserialize(deserializer)?).map_err(Error::custom)
    }
}

impl<V> FrozenStrMap<V> {
    /// Deserialises a map that ignores ASCII case. Use it with serde's `deserialize_with`.
    ///
    /// ```
    /// use frozen_map::FrozenStrMap;
    ///
    /// #[derive(serde::Deserialize)]
    /// struct Site {
    ///     #[serde(deserialize_with = "FrozenStrMap::deserialize_ignoring_ascii_case")]
    ///     headers: FrozenStrMap<u32>,
    /// }
    ///
    /// let site: Site = serde_json::from_str(r#"{ "headers": { "Age": 60 } }"#).unwrap();
    /// assert_eq!(site.headers["age"], 60);
    /// ```
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type.
    pub fn deserialize_ignoring_ascii_case<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error>
    where
        V: Deserialize<'de>,
    {
        pairs::<String, V, D>(deserializer).map(Self::ignoring_ascii_case)
    }

    /// Deserialises the collection and rejects duplicate keys. Use it with serde's `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal. The error names the key.
    pub fn deserialize_unique<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>
    where
        V: Deserialize<'de>,
    {
        Self::try_from_iter(pairs::<String, V, D>(deserializer)?).map_err(Error::custom)
    }

    /// Deserialises a collection that ignores ASCII case, and rejects duplicate keys. Use it with serde's
    /// `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal apart from case.
    pub fn deserialize_unique_ignoring_ascii_case<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error>
    where
        V: Deserialize<'de>,
    {
        Self::try_ignoring_ascii_case(pairs::<String, V, D>(deserializer)?).map_err(Error::custom)
    }
}

impl FrozenStrSet {
    /// Deserialises a set that ignores ASCII case. Use it with serde's `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type.
    pub fn deserialize_ignoring_ascii_case<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Vec::<String>::deserialize(deserializer).map(Self::ignoring_ascii_case)
    }

    /// Deserialises the collection and rejects duplicate keys. Use it with serde's `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal. The error names the key.
    pub fn deserialize_unique<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Self::try_from_iter(Vec::<String>::deserialize(deserializer)?).map_err(Error::custom)
    }

    /// Deserialises a collection that ignores ASCII case, and rejects duplicate keys. Use it with serde's
    /// `deserialize_with`.
    ///
    /// # Errors
    ///
    /// Returns an error if the input is not of this type, or two keys are equal apart from case.
    pub fn deserialize_unique_ignoring_ascii_case<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        Self::try_ignoring_ascii_case(Vec::<String>::deserialize(deserializer)?)
            .map_err(Error::custom)
    }
}

/// Reads a map's pairs in their order, so that equal input gives an equal layout.
fn pairs<'de, K: Deserialize<'de>, V: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<(K, V)>, D::Error> {
    deserializer.deserialize_map(Pairs(PhantomData))
}

struct Pairs<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for Pairs<K, V> {
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        core::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
