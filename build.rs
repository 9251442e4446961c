fn main() {
    write_english_words();
    cc::Build::new()
        .include("ontology-schema/src")
        .file("ontology-schema/src/parser.c")
        .compile("tree-sitter-ontolens");
    println!("cargo::rerun-if-changed=ontology-schema/src/parser.c");
    // The packs and the templates are embedded in the binary.
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=templates");
}

/// The crate keeps its list compressed. Written out, it can be searched in the binary with no loading.
fn write_english_words() {
    let mut words = random_word::all(random_word::Lang::En).to_vec();
    words.sort_unstable();
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    std::fs::write(std::path::Path::new(&folder).join("english-words.txt"), words.join("\n"))
        .expect("OUT_DIR is writable");
}
