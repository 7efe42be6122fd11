use std::collections::BTreeMap;

use crate::observed::{assert_in_order, sandbox, without_addresses};
use crate::sandbox::Outcome;

#[test]
fn tells_each_route_and_each_step_of_a_life() {
    let story = sandbox().isakit(&["trace", "story.m"]).succeeds();
    assert_eq!(without_addresses(&story), include_str!("observed/story.out"));
}

#[test]
fn shows_only_the_classes_asked_for() {
    let sandbox = sandbox();
    let story = sandbox.isakit(&["trace", "story.m", "--class", "Fish"]).succeeds();
    assert!(story.contains("-[Fish#1 swim]") && !story.contains("Dog"), "{story}");
    let story = sandbox.isakit(&["trace", "story.m", "--class", "NSObject"]).succeeds();
    assert_in_order(&story, &["-[Dog#1 fail]", "+[NSException raise:format:]", "free Dog#1"]);
    let unknown = ["trace", "story.m", "--class", "Cat"];
    sandbox.isakit(&unknown).fails_with(&["no class Cat", "Animal, Dog, Fish"]);
}

#[test]
fn each_thread_has_its_own_nesting_and_counts_are_in_order() {
    let story = sandbox().isakit(&["trace", "threads.m"]).succeeds();
    let (mut count, mut threads) = (1, BTreeMap::<_, Vec<_>>::new());
    for line in story.lines().map(|line| line.split_once("│ ").unwrap().1) {
        if let Some((change, told)) = line.split_once(" → count ") {
            count += if change.contains("retain") { 1 } else { -1 };
            assert_eq!(told, count.to_string(), "{story}");
        } else if let Some((thread, send)) = line.split_once("] ").filter(|_| line.starts_with('['))
        {
            threads.entry(thread).or_default().push(send.split("  ←").next().unwrap());
        }
    }
    assert_eq!((count, threads.len()), (0, 4));
    let expected = ["-[Shared#1 outer]", "  -[Shared#1 inner]"].repeat(50);
    threads.values().for_each(|sends| assert_eq!(*sends, expected));
}

#[test]
fn a_traced_example_prints_what_it_prints_untraced() {
    let sandbox = sandbox();
    sandbox.write("counts.m", include_str!("../../../../examples/retain-and-release.m"));
    sandbox.write("stack.m", include_str!("../../../../examples/stack-object.m"));
    for arguments in [&["-fno-objc-arc", "counts.m"][..], &["stack.m"]] {
        let story = sandbox.isakit(&["trace"]).args(arguments).succeeds();
        let own: Vec<_> = story.lines().filter(|line| !line.contains('│')).collect();
        assert_eq!(
            own,
            Vec::from_iter(sandbox.isakit(&["run"]).args(arguments).succeeds().lines())
        );
    }
}

#[test]
fn nesting_holds_through_deep_recursion_in_c() {
    let sandbox = sandbox();
    sandbox.write(
        "deep.m",
        "#import <Foundation/Foundation.h>
        @interface Diver : NSObject
        @end
        static void dive(int depth);
        @implementation Diver
        + (void)outer { dive(400); }
        + (void)inner {}
        @end
        static void dive(int depth) {
            [Diver inner];
            if (depth > 0) dive(depth - 1);
            [Diver inner];
        }
        int main(void) { [Diver outer]; dive(400); }",
    );
    let story = sandbox.isakit(&["trace", "deep.m"]).succeeds();
    let indents =
        story.lines().filter_map(|line| line.split_once("│ ")?.1.split_once("+[Diver inner]"));
    let indents = Vec::from_iter(indents.map(|(indent, _)| indent));
    assert_eq!(indents, [["  "; 802], [""; 802]].concat());
}
