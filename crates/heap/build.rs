//! Makes the heap the `malloc` of its own tests, by the linker script that programs use.

fn main() {
    println!("cargo::rerun-if-changed=override.ld");
    println!("cargo::rustc-link-arg-tests={}/override.ld", env!("CARGO_MANIFEST_DIR"));
}
