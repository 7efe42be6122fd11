use std::process::Command;

use regex_lite::Regex;

use crate::observed::sandbox;
use crate::sandbox::Outcome;

/// The sizes of Foundation's private classes are left out.
fn report(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let size = Regex::new(r" +\d+  __NS").unwrap();
    size.replace_all(str::from_utf8(&output.stdout).unwrap(), "  …  __NS").into()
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
       1  …  __NSCFString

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

#[test]
fn what_a_live_object_holds_is_counted_unless_it_is_a_singleton() {
    let sandbox = sandbox();
    sandbox.write(
        "held.m",
        "#import <Foundation/Foundation.h>
        #import <objc/runtime.h>
        @interface Holder : NSObject
        @property id strong, shared;
        @property (weak) id weak;
        @end
        @implementation Holder
        @end
        Holder *holder;
        int main(void) { @autoreleasepool {
            holder = [Holder new];
            holder.weak = holder.strong = [NSMutableSet new];
            holder.shared = NSNotificationCenter.defaultCenter;
            objc_setAssociatedObject(holder, &holder, [NSMutableArray new], OBJC_ASSOCIATION_RETAIN);
        } }",
    );
    let text = sandbox.isakit(&["leaks", "held.m"]).succeeds();
    let rows = text.lines().skip(2).take_while(|line| !line.is_empty());
    let classes = Vec::from_iter(rows.filter_map(|row| row.split(' ').next_back()));
    assert_eq!(classes, ["Holder", "__NSArrayM", "__NSSetM"], "{text}");
}
