use std::process::Command;

use crate::observed::sandbox;
use crate::sandbox::Outcome;

fn report(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn finds_a_cycle_through_each_kind_of_reference() {
    let text = report(&mut sandbox().isakit(&["leaks", "-w", "cycles.m"]), 1);
    assert_eq!(text, include_str!("observed/cycles.out"));
}

#[test]
fn weak_references_make_no_cycle_and_the_librarys_objects_are_left_out() {
    let text = sandbox().isakit(&["leaks", "-w", "cycles.m", "--", "none"]).succeeds();
    assert_eq!(text, include_str!("observed/no-cycles.out"));
}

#[test]
fn follows_retained_properties_round_a_long_ring() {
    let arguments = ["leaks", "-fno-objc-arc", "manual.m", "--", "300000"];
    let expected = "\
300001 objects alive at exit:
   count    bytes  class
  300000  9600000  Link
       1       64  __NSCFString

1 retain cycle:
  Link._next (×300000) → Link
";
    assert_eq!(report(&mut sandbox().isakit(&arguments), 1), expected);
}

#[test]
fn a_programs_own_failing_status_is_kept() {
    let arguments = ["leaks", "-fno-objc-arc", "manual.m", "--", "1", "fail"];
    assert!(report(&mut sandbox().isakit(&arguments), 7).ends_with("  Link._next → Link\n"));
}

#[test]
fn a_tidy_program_has_nothing_alive() {
    let text = sandbox().isakit(&["leaks", "threads.m"]).succeeds();
    assert_eq!(text, "No objects alive at exit.\nNo retain cycles.\n");
}
