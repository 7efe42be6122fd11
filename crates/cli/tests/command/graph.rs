use crate::sandbox::{Outcome, Sandbox};

const ANIMALS: &str = "#import <Foundation/Foundation.h>
#import <objc/runtime.h>
@interface Animal : NSObject @property int age; @end
@implementation Animal - (void)eat {} - (void)speak {} + (void)breed {} @end
@implementation Animal (Early) - (void)speak {} - (void)nap {} @end
@interface Dog : Animal @end
@implementation Dog @end
@interface Cat : Animal @end
@implementation Cat @end
@implementation NSString (Noise) - (void)shout {} @end
int main(void) {
    unsigned count;
    Method *methods = class_copyMethodList([Animal class], &count);
    for (unsigned i = 0; i < count; i++) puts(sel_getName(method_getName(methods[i])));
}
";
const LATE: &str = "#import <Foundation/Foundation.h>\n@interface Animal : NSObject @end
@implementation Animal (Late) - (void)speak {} @end";

fn draw(sandbox: &Sandbox, arguments: &[&str], file: &str) -> String {
    sandbox.isakit(&["graph", "-o", file]).args(arguments).succeeds();
    sandbox.read(file)
}

#[test]
fn methods_are_in_the_runtimes_order_with_categories_marked() {
    let sandbox = Sandbox::new(&[("a.m", ANIMALS), ("b.m", LATE)]);
    let picture = draw(&sandbox, &["a.m", "b.m", "--class", "Dog"], "a.svg");
    let texts: Vec<_> =
        picture.split("</text>").filter_map(|part| Some(part.rsplit_once('>')?.1)).collect();
    let methods = texts
        .iter()
        .filter_map(|text| text.strip_prefix('-'))
        .filter(|name| !name.starts_with(' '));
    let live = sandbox.isakit(&["run", "-w", "a.m", "b.m"]).succeeds();
    assert_eq!(methods.collect::<Vec<_>>(), live.lines().collect::<Vec<_>>());
    assert!(texts.join(" ").contains("-speak (Late) -speak (Early) -nap (Early) -eat"));
    assert_eq!(picture.matches("body hidden").count(), 2);
    assert!(texts.contains(&"+breed") && texts.contains(&"Dog") && !texts.contains(&"Cat"));
}

#[test]
fn dot_has_the_classic_arrows() {
    let dot = draw(&Sandbox::new(&[("a.m", ANIMALS)]), &["a.m"], "a.dot");
    for arrow in [
        r#""Dog instance" -> "Dog" [label=isa"#,
        r#""Dog" -> "Dog metaclass" [label=isa"#,
        r#""Dog metaclass" -> "NSObject metaclass" [label=isa"#,
        r#""NSObject metaclass" -> "NSObject metaclass" [label=isa"#,
        r#""Cat" -> "Animal" [label=superclass"#,
        r#""Cat metaclass" -> "Animal metaclass" [label=superclass"#,
        r#""NSObject metaclass" -> "NSObject" [label=superclass"#,
        r#""NSObject" -> nil [label=superclass"#,
        "-shout <font color=\"#9a6700\">(Noise)",
    ] {
        assert!(dot.contains(arrow), "no {arrow} in:\n{dot}");
    }
}

#[test]
fn a_header_alone_shows_the_methods_that_it_declares() {
    let header = "@interface A : NSObject\n@property int age;\n- (void)set:(int)a to:(id)b;\n+ (id)one;\n@end";
    let sandbox = Sandbox::new(&[("A.h", header)]);
    let picture = draw(&sandbox, &["A.h"], "a.svg");
    assert!([">-set:to:<", ">-setAge:<", ">+one<"].iter().all(|method| picture.contains(method)));
    sandbox.isakit(&["graph", "A.h", "-o", "a.png"]).fails_with(&[".svg or .dot"]);
    sandbox
        .isakit(&["graph", "A.h", "-o", "a.svg", "--class", "B"])
        .fails_with(&["no class B", " A"]);
}
