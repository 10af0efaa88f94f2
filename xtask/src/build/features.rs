//! Which cargo features a build asks for, and which are then on.

use std::collections::{HashMap, HashSet};

use cargo_metadata::Package;

/// Each feature in `lists`, which cargo lets commas or spaces divide.
pub(super) fn split<'a>(lists: impl Iterator<Item = &'a String>) -> impl Iterator<Item = &'a str> {
    lists.flat_map(|list| list.split([',', ' '])).filter(|feature| !feature.is_empty())
}

/// Whether cargo accepts `feature` when it builds just these `packages`.
pub(super) fn is_offered(feature: &str, packages: &[&Package]) -> bool {
    packages.iter().any(|package| match feature.split_once('/') {
        None => package.features.contains_key(feature),
        Some((owner, feature)) if package.name == owner => package.features.contains_key(feature),
        Some((owner, _)) => {
            let mut names =
                package.dependencies.iter().map(|it| it.rename.as_ref().unwrap_or(&it.name));
            names.any(|name| name == owner.trim_end_matches('?'))
        }
    })
}

/// Reads lines of `cargo tree` such as `default,std base64 v0.22.1`.
pub(super) fn enabled(tree: &str) -> HashMap<&str, HashSet<&str>> {
    let mut enabled = HashMap::<_, HashSet<_>>::new();
    for mut words in tree.lines().map(|line| line.split(' ')) {
        if let (Some(features), Some(package)) = (words.next(), words.next()) {
            enabled.entry(package).or_default().extend(features.split(','));
        }
    }
    enabled
}
