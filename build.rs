fn main() {
    cc::Build::new()
        .include("ontology-schema/src")
        .file("ontology-schema/src/parser.c")
        .compile("tree-sitter-ontolens");
    println!("cargo::rerun-if-changed=ontology-schema/src/parser.c");
    // The packs and the templates are embedded in the binary.
    println!("cargo::rerun-if-changed=rules");
    println!("cargo::rerun-if-changed=templates");
}
