//! Finds and reads cargo's configuration files, for the little that cargo cannot be asked.

use std::fs;
use std::path::{Path, PathBuf};

use toml::{Table, Value};

/// The file that cargo takes from `folder` itself.
pub(super) fn of(folder: &Path) -> Option<PathBuf> {
    let names = ["config", "config.toml"].into_iter();
    names.map(|name| folder.join(".cargo").join(name)).find(|file| file.is_file())
}

/// The contents of `file` and of all that it includes. Faults are left for cargo to explain.
pub(super) fn read(file: &Path) -> Vec<Table> {
    let (mut tables, mut seen, mut left) = (Vec::new(), Vec::new(), vec![file.to_owned()]);
    while let Some(file) = left.pop() {
        let Some(real) = file.canonicalize().ok().filter(|it| !seen.contains(it)) else { continue };
        seen.push(real);
        let table: Table =
            fs::read_to_string(&file).unwrap_or_default().parse().unwrap_or_default();
        let included = table.get("include").and_then(Value::as_array).into_iter().flatten();
        let paths = included.filter_map(|it| it.get("path").unwrap_or(it).as_str());
        left.extend(paths.map(|path| file.with_file_name(path)));
        tables.push(table);
    }
    tables
}
