//! What `cargo xtask` adds to the driver's environment. It is meant for no other package or revision.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use toml::Value;

use super::config_files;
use crate::target::Variables;

const OF_THE_PACKAGE: [&str; 3] = ["CARGO_PKG_", "CARGO_MANIFEST_", "CARGO_BIN_EXE_"];

const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// The changes that give back the environment of the user's shell.
pub(super) fn undo() -> Result<Variables> {
    if env::var_os("CARGO_PKG_NAME").is_none_or(|name| name != env!("CARGO_PKG_NAME")) {
        return Ok(Variables::new());
    }
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let names = names.filter(|name| OF_THE_PACKAGE.iter().any(|start| name.starts_with(start)));
    let mut changes = Variables::from_iter(names.chain(configured()?).map(|it| (it.into(), None)));

    if let Some(paths) = env::var_os(LIBRARY_PATH) {
        let own = env::current_exe()?.with_file_name("");
        let is_added = |it: &PathBuf| it.starts_with(&own) || it.iter().any(|it| it == "rustlib");
        let paths = env::join_paths(env::split_paths(&paths).filter(|it| !is_added(it)))?;
        changes.entry(LIBRARY_PATH.into()).or_insert(Some(paths).filter(|it| !it.is_empty()));
    }
    Ok(changes)
}

/// The variables that have the value which an `[env]` table gives them here.
fn configured() -> Result<Vec<String>> {
    let here = env::current_dir()?;
    let tables =
        here.ancestors().filter_map(config_files::of).flat_map(|it| config_files::read(&it));
    let entries = tables.filter_map(|table| table.get("env")?.as_table().cloned()).flatten();
    // No tool would be found without `PATH`.
    let applied = entries.filter(|(name, entry)| name != "PATH" && is_applied(name, entry));
    Ok(applied.map(|(name, _)| name).collect())
}

fn is_applied(name: &str, entry: &Value) -> bool {
    let wanted = entry.get("value").unwrap_or(entry).as_str();
    let (Some(wanted), Ok(found)) = (wanted, env::var(name)) else { return false };
    if entry.get("relative").and_then(Value::as_bool) == Some(true) {
        Path::new(&found).is_absolute() && found.ends_with(wanted)
    } else {
        found == wanted
    }
}
