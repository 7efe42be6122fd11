use crate::sandbox::{Outcome, Sandbox};

fn isa(arguments: &[&str]) -> String {
    Sandbox::new(&[]).isakit(&["isa"]).args(arguments).succeeds()
}

#[test]
fn a_word_is_read_as_debuggers_print_it() {
    let text = isa(&["0x011dffff80605089"]);
    assert!(["0x7fff80605088", "0x3b", "retain count 1"].iter().all(|part| text.contains(part)));
    let word = 0x011d_ffff_8060_5089_u64;
    for spelling in [format!("{word}"), format!("{word:016X}"), format!("{word:#b}")] {
        assert_eq!(isa(&[&spelling]), text);
    }
}

#[test]
fn each_processor_has_its_own_fields() {
    let phone = "0x000021a1000c8e75";
    let text = isa(&[phone, "--arch", "arm64"]);
    assert!(
        ["0x1000c8e70", "0x1a", "45-63", "retain count 1"].iter().all(|part| text.contains(part))
    );
    assert!(isa(&[phone]).contains("right for --arch arm64"));
    assert!(isa(&["0x01000001000081e9", "--arch", "arm64e"]).contains("class at 0x1000081e8"));
    assert!(isa(&["0x1000081e8"]).contains("a plain pointer"));
    assert!(isa(&["0xc8e74", "--arch", "armv7"]).contains("class at 0xc8e74"));
    Sandbox::new(&[]).isakit(&["isa", phone, "--arch", "i386"]).fails_with(&["32 bits"]);
}

#[test]
fn what_is_no_word_is_refused() {
    for word in ["isa", "0x", "0x1011dffff80605089"] {
        let output = Sandbox::new(&[]).isakit(&["isa", word]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("at most 64 bits"));
    }
}
