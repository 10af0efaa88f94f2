//! `src/perfect` is a link to frozen-map's folder, which packaging turns into a copy. Git on Windows may
//! check a link out as a plain file, and the folder is then reached through its real path.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(link_is_broken, feature, values(none(), "alloc"))"#);
    if !std::path::Path::new("src/perfect").is_dir() {
        println!("cargo::rustc-cfg=link_is_broken");
    }
}
