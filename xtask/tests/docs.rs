//! The manual stays true to the tree.

use crate::support::{Run, Tree, checkout};

#[test]
fn the_page_of_functions_is_current() {
    let generated =
        Tree::of_programs().real("functions").succeeds().prints(&["size_t strlen("]).stdout;
    let page = std::fs::read_to_string(checkout("docs/functions.md")).unwrap();
    assert!(page == generated, "run `cargo xtask functions > docs/functions.md`");
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let pages = std::fs::read_dir(checkout("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut links = 0;
    for page in
        pages.chain([checkout("README.md")]).filter(|page| page.extension() == Some("md".as_ref()))
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{page:?}: {link}"
            );
            links += 1;
        }
    }
    assert!(links > 20);
}

#[test]
fn the_header_and_the_command_name_one_release() {
    let release = env!("CARGO_PKG_VERSION");
    Tree::of_programs().bare("--version").succeeds().prints(&[release]);
    let headers = std::fs::read_to_string(checkout("config/gpu/headers.toml")).unwrap();
    let headers: toml::Table = headers.parse().unwrap();
    let value = |end: &str| {
        headers["headers"]["cgpu.h"]["macros"][format!("CGPU_VERSION_{end}")].as_str().unwrap()
    };
    assert_eq!(["MAJOR", "MINOR", "PATCH"].map(value).join("."), release);
    assert_eq!(value("STRING"), format!("{release:?}"));
}
