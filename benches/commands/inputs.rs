//! Generated source, of any size. Every other name is Chinese.

use std::path::Path;
use std::{fs, io};

const FOUNDATION: &str = "#import <Foundation/Foundation.h>\n";
const MAIN: &str = "int main(void) { @autoreleasepool { NSLog(@\"%@\", [Item0 new]); } }\n";
const TYPES: [&str; 5] = ["char", "NSString *", "int", "NSRange", "double"];

/// Fills a folder with sources that hold `count` of something.
pub type Input = fn(&Path, usize) -> io::Result<()>;

fn name(stem: &str, index: usize) -> String {
    format!("{stem}{}{index}", if index.is_multiple_of(2) { "" } else { "条目" })
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn interface(index: usize, superclass: &str, properties: usize) -> String {
    let property = |at| format!("@property {} {};\n", TYPES[at % 5], name("field", index * 5 + at));
    format!(
        "@interface {} : {superclass}\n{}@end\n",
        name("Item", index),
        each(properties, property)
    )
}

fn implementation(index: usize) -> String {
    let class = name("Item", index);
    format!("@implementation {class}\n- (NSString *)description {{ return @\"{class}\"; }}\n@end\n")
}

fn program(folder: &Path, text: &str) -> io::Result<()> {
    fs::write(folder.join("main.m"), format!("{FOUNDATION}{text}"))
}

/// A header and a source for each class, 20 classes to a folder. Each imports two other headers.
pub fn files(folder: &Path, count: usize) -> io::Result<()> {
    let import = |index| format!("#import \"{}.h\"\n", name("Item", index));
    for index in 0..count {
        let path = folder.join(name("Group", index / 20)).join(name("Item", index));
        fs::create_dir_all(path.with_file_name(""))?;
        let header = format!("{FOUNDATION}{}", interface(index, "NSObject", 5));
        fs::write(path.with_extension("h"), header)?;
        let imports = [index, index / 2, index / 3].map(import).concat();
        fs::write(path.with_extension("m"), imports + &implementation(index))?;
    }
    program(folder, &(import(0) + MAIN))
}

pub fn classes(folder: &Path, count: usize) -> io::Result<()> {
    let class = |index| interface(index, "NSObject", 5) + &implementation(index);
    program(folder, &(each(count, class) + MAIN))
}

/// Each class inherits from the one before.
pub fn generations(folder: &Path, count: usize) -> io::Result<()> {
    let parent =
        |index: usize| index.checked_sub(1).map_or("NSObject".into(), |at| name("Item", at));
    program(folder, &each(count, |at| interface(at, &parent(at), 1) + &implementation(at)))
}

pub fn ivars(folder: &Path, count: usize) -> io::Result<()> {
    let ivars = each(count, |index| format!("{} {};\n", TYPES[index % 5], name("_field", index)));
    program(
        folder,
        &format!("@interface Item0 : NSObject {{\n{ivars}}}\n@end\n{}", implementation(0)),
    )
}

/// Ten tests to a class.
fn tests(folder: &Path, count: usize, body: impl Fn(usize) -> &'static str) -> io::Result<()> {
    let suite = |index| {
        let class = name("Tests", index);
        let methods = each(10, |at| format!("- (void){} {{ {} }}\n", name("test", at), body(at)));
        format!("@interface {class} : XCTestCase\n@end\n@implementation {class}\n{methods}@end\n")
    };
    program(folder, &format!("#import <XCTest/XCTest.h>\n{}", each(count / 10, suite)))
}

pub fn passing_tests(folder: &Path, count: usize) -> io::Result<()> {
    tests(folder, count, |_| "XCTAssertNotNil(self);")
}

pub fn failing_tests(folder: &Path, count: usize) -> io::Result<()> {
    tests(folder, count, |_| "XCTFail(@\"失败 <%@>\", self);")
}

/// One test in ten ends its process.
pub fn exiting_tests(folder: &Path, count: usize) -> io::Result<()> {
    tests(folder, count, |index| if index == 0 { "exit(3);" } else { "" })
}

/// A program that runs `body` so many times, with `last` outliving the loop.
fn repeating(folder: &Path, count: usize, body: &str) -> io::Result<()> {
    let text = format!(
        "@interface 节点 : NSObject\n@property id next;\n@end\n@implementation 节点\n@end\n\
         int main(void) {{\n节点 *first = [节点 new], *last = first;\n\
         for (long index = 0; index < {count}; index++) @autoreleasepool {{\n{body}\n}}\n}}\n"
    );
    program(folder, &text)
}

pub fn short_lives(folder: &Path, count: usize) -> io::Result<()> {
    repeating(folder, count, "last.next = [节点 new];")
}

pub fn ring(folder: &Path, count: usize) -> io::Result<()> {
    repeating(folder, count, "节点 *node = [节点 new]; node.next = last; first.next = last = node;")
}

/// Each is an object, an array, a dictionary and a block, and holds a string.
pub fn cycles(folder: &Path, count: usize) -> io::Result<()> {
    let body = "节点 *node = [节点 new];\nid text = [NSString stringWithFormat:@\"第 %ld 个\", index];\n\
                node.next = @[ text, @{@\"block\" : ^{ return node; }} ];";
    repeating(folder, count, body)
}
