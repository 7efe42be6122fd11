//! `isakit test`.

use regex_lite::Regex;

use crate::sandbox::{Outcome, Sandbox, checkout};

fn sandbox_with(name: &str) -> Sandbox {
    Sandbox::new(&[(
        name,
        &std::fs::read_to_string(checkout(&format!("tests/xctest/{name}"))).unwrap(),
    )])
}

fn without_times(text: &str) -> String {
    Regex::new(r"\d+\.\d{3}\b").unwrap().replace_all(text, "T").into()
}

#[test]
fn passing_tests_pass() {
    let output = sandbox_with("Passing.m").isakit(&["test", "."]).succeeds();
    for line in [
        "Test skipped: (1 + 1 == 2) is true - arithmetic works",
        "measured [Time, seconds] average:",
        "+setUp setUpWithError setUp block2 block1 tearDown",
        "observed Steps: 1",
        "observed All tests: 10",
        "Executed 10 tests, with 1 test skipped and 0 failures (0 unexpected)",
    ] {
        assert!(output.contains(line), "no {line:?} in:\n{output}");
    }
}

#[test]
fn failures_crashes_and_hangs_are_reported_and_the_rest_run() {
    let sandbox = sandbox_with("Failing.m");
    let output = sandbox
        .isakit(&["test", "Failing.m", "--timeout", "2", "--junit", "report.xml"])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    let expected = std::fs::read_to_string(checkout("tests/xctest/Failing.out")).unwrap();
    let folder = format!("{}/", sandbox.path(".").canonicalize().unwrap().display());
    let printed = without_times(&String::from_utf8_lossy(&output.stdout));
    assert_eq!(printed.replace(&folder, "").replace('\u{1}', "^A"), expected);

    let script = "import sys, xml.etree.ElementTree as tree\n\
                  root = tree.parse('report.xml').getroot()\n\
                  print(*(root.get(name) for name in ['tests', 'failures', 'errors']), root.find('.//failure').text)";
    let read_back = sandbox.command("python3", &["-c", script]).succeeds();
    assert!(
        read_back.starts_with("10 5 4 ")
            && read_back.contains(r#"("你好") is not equal to ("<&"\u{1}>")"#),
        "{read_back}"
    );

    let filtered =
        sandbox.isakit(&["test", "Failing.m", "--filter", "Failing/testPass"]).succeeds();
    assert!(filtered.contains("Executed 1 test, with 0 failures"), "{filtered}");
    sandbox.isakit(&["test", "Failing.m", "--filter", "absent"]).fails_with(&["found no test"]);
}

#[test]
fn a_project_is_taken_as_xcode_takes_it() {
    let sandbox = Sandbox::new(&[
        (
            "isakit.toml",
            "\u{feff}paths = ['Source', 'Tests']\r\nexclude = ['iOS']\r\nno-arc = ['Manual.m']\r\n\
             prefix-header = 'Prefix.pch'\r\nflags = ['-DANSWER=42']\r\n",
        ),
        ("Prefix.pch", "#import <Foundation/Foundation.h>\n"),
        ("Source/Core/Kit.h", "#import <Kit/Manual.h>\n"),
        ("Source/Other/Manual.h", "int count(void);\n"),
        (
            "Source/Other/Manual.m",
            "int count(void) { return (int)[[[NSObject new] autorelease] retainCount]; }\n",
        ),
        ("Source/iOS/View.m", "#import <UIKit/UIKit.h>\n"),
        ("Source/main.m", "int main(void) { return 9; }\n"),
        ("Tests/Fixtures/deep/数据.json", "[1]"),
        // These want names that the executable, a folder and a file have.
        ("Tests/Fixtures/xctest/deep", ""),
        ("Tests/Fixtures/other/数据.json/inner/x", ""),
        (
            "Tests/KitTests.m",
            r#"@import Kit;
            #import <XCTest/XCTest.h>
            @interface KitTests : XCTestCase
            @end
            @implementation KitTests
            - (void)testAll {
                NSBundle *bundle = [NSBundle bundleForClass:self.class];
                XCTAssertEqual(count() + ANSWER, 43);
                XCTAssertEqual([NSData dataWithContentsOfFile:[bundle pathForResource:@"数据" ofType:@"json"]].length, 3u);
                XCTAssertEqual([bundle pathsForResourcesOfType:@"json" inDirectory:@"Fixtures/deep"].count, 1u);
            }
            @end"#,
        ),
    ]);
    assert!(sandbox.isakit(&["test"]).succeeds().contains("Executed 1 test, with 0 failures"));

    sandbox.isakit(&["test", "Source"]).fails_with(&["found no test"]);
    sandbox.write("isakit.toml", "path = []");
    sandbox.isakit(&["test"]).fails_with(&["isakit.toml", "unknown field `path`"]);
}

#[test]
fn other_programs_do_not_seem_to_be_tests() {
    let source = "#import <Foundation/Foundation.h>\nint main(void) { return NSClassFromString(@\"XCTestCase\") != nil; }";
    Sandbox::new(&[("main.m", source)]).isakit(&["run", "main.m"]).succeeds();
}

#[test]
fn after_an_exit_the_next_test_runs_in_whichever_class_it_is() {
    let class = |name, first, second| {
        format!(
            "@interface {name} : XCTestCase\n@end\n@implementation {name}\n\
             - (void)test1 {{ {first}; }}\n- (void)test2 {{ {second}; }}\n@end\n"
        )
    };
    let classes = [class("A", "exit(0)", ""), class("B", "", "exit(0)"), class("C", "", "")];
    let sandbox =
        Sandbox::new(&[("T.m", &format!("#import <XCTest/XCTest.h>\n{}", classes.concat()))]);
    let verdicts = |arguments: &[&str]| {
        let output = sandbox.isakit(&["test", "T.m"]).args(arguments).output().unwrap();
        let verdict = Regex::new(r"'-\[(\w) test(\d)\]' (passed|failed)").unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        Vec::from_iter(verdict.captures_iter(&text).map(|found| found.extract::<3>().1.join(" ")))
    };
    let all = ["A 1 failed", "A 2 passed", "B 1 passed", "B 2 failed", "C 1 passed", "C 2 passed"];
    assert_eq!(verdicts(&[]), all);
    assert_eq!(verdicts(&["--filter", "test2"]), [all[1], all[3], all[5]]);
}
