//! Turns a text file to upper case. A reader sees the old contents or the new, never a part.
//!
//! ```sh
//! cargo run -p eh-inline --example replace-file -- notes.txt
//! ```

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::{env, process};

use eh_inline::{transact, using};

fn main() -> io::Result<()> {
    let path = env::args_os().nth(1).ok_or_else(|| io::Error::other("name a text file"))?;
    let text = fs::read_to_string(&path)?;
    replace(path.as_ref(), |draft| draft.write_all(text.to_uppercase().as_bytes()))
}

/// Writes a draft beside `path`, and renames it over `path` only if all went well.
fn replace(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let permissions = fs::metadata(path)?.permissions();
    let draft = path.with_added_extension(format!("{}.draft", process::id()));
    // Outside the transaction, since a failure here leaves nothing of ours to remove.
    let file = File::create_new(&draft)?;
    transact(
        draft,
        |_| {
            file.set_permissions(permissions)?;
            Ok(using(BufWriter::new(file), write, |writer| writer.into_inner()?.sync_all())?)
        },
        |draft| fs::rename(draft, path),
        |draft| _ = fs::remove_file(draft),
    )
}

#[test]
fn the_file_is_replaced_whole_or_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.txt");
    let state =
        || (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count());
    fs::write(&path, "old").unwrap();

    assert!(
        replace(&path, |draft| draft.write_all(b"ne").and(Err(io::Error::other("full")))).is_err()
    );
    assert!(eh_inline::try_catch(|| replace(&path, |_| panic!("planned"))).is_err());
    assert_eq!(state(), ("old".to_owned(), 1));

    replace(&path, |draft| draft.write_all(b"new")).unwrap();
    assert_eq!(state(), ("new".to_owned(), 1));
}
