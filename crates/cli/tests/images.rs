//! Programs made of several images, from the sources in `tests/images/`.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A folder in which to build and run.
struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn succeed(&self, command: &mut Command) -> Output {
        let output = command.current_dir(&self.0).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{command:?}: {}\n{errors}", output.status);
        output
    }

    /// Runs the tool. An argument that ends in `.m` names one of the sources.
    fn isakit(&self, line: &str) {
        let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
        let mut command = Command::new(env!("CARGO_BIN_EXE_isakit"));
        for word in line.split_whitespace() {
            match word.ends_with(".m") {
                true => command.arg(tests.join("images").join(word)),
                false => command.arg(word),
            };
        }
        command.arg("-I").arg(tests.join("support"));
        command.env("ISAKIT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        self.succeed(&mut command);
    }

    /// The standard output and standard error of the executable `main`.
    fn run(&self) -> [String; 2] {
        let mut command = Command::new(self.0.path().join("main"));
        let output = self.succeed(command.env("LD_LIBRARY_PATH", self.0.path()));
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    }

    #[track_caller]
    fn prints(&self, expected: &str) {
        assert_eq!(self.run(), [expected, ""]);
    }
}

fn square_output(offset: usize) -> String {
    format!(
        "library loads, and sees the executable's class\nlibrary's constructor\n\
         executable loads\nmark is at {offset}\n"
    )
}

/// The library is then replaced by one whose class has grown, and the executable is left alone.
fn library_and_executable(flags: &str) {
    let shop = Workshop::new();
    let library = format!("cc -dynamiclib -fobjc-arc {flags} shapes.m -o libshapes.so");
    shop.isakit(&library);
    shop.isakit(&format!("cc -fobjc-arc {flags} square.m -L. -lshapes -o main"));
    shop.prints(&square_output(8));
    shop.isakit(&format!("{library} -DGROWN"));
    shop.prints(&square_output(64));
}

#[test]
fn library_under_bfd() {
    library_and_executable("-fuse-ld=bfd");
}

#[test]
fn library_under_bfd_with_gc_sections() {
    library_and_executable("-fuse-ld=bfd -O2 -fdata-sections -Wl,--gc-sections");
}

#[test]
fn library_under_lld_with_gc_sections() {
    library_and_executable("-fuse-ld=lld -O2 -fdata-sections -Wl,--gc-sections");
}

#[test]
fn library_with_lto() {
    library_and_executable("-fuse-ld=lld -O2 -flto -Wl,--gc-sections");
}

#[test]
fn executable_at_a_fixed_address() {
    let shop = Workshop::new();
    shop.isakit("cc -dynamiclib -DGROWN shapes.m -o libshapes.so");
    shop.isakit("cc -fno-pic -no-pie square.m -L. -lshapes -o main");
    shop.prints(&square_output(64));
}

#[test]
fn archive_of_categories_needs_objc_flag() {
    let shop = Workshop::new();
    shop.isakit("cc -c only-category.m -o category.o");
    shop.succeed(Command::new("ar").args(["rc", "libcategory.a", "category.o"]));
    shop.isakit("cc ask.m -L. -lcategory -o main");
    shop.prints("missing\n");
    shop.isakit("cc ask.m -L. -lcategory -ObjC -dead_strip -o main");
    shop.prints("attached\n");
}

#[test]
fn shared_library_of_categories() {
    let shop = Workshop::new();
    shop.isakit("cc -dynamiclib only-category.m -o libcategory.so");
    shop.isakit("cc ask.m -L. -lcategory -o main");
    shop.prints("attached\n");
    shop.isakit("cc -dynamiclib only-category.m -o libmac.dylib");
    shop.isakit("cc -x objective-c ask.m -L. -lmac -o main");
    shop.prints("attached\n");
}

#[test]
fn plugins_of_a_built_executable() {
    let shop = Workshop::new();
    shop.isakit("build -fno-objc-arc host.m -o main");
    shop.isakit("cc -bundle -DNUMBER=1 -DOPENS=2 plugin.m -o plugin1.so");
    for number in 2..=6 {
        shop.isakit(&format!("cc -bundle -DNUMBER={number} plugin.m -o plugin{number}.so"));
    }
    for _ in 0..10 {
        shop.prints("6 plug-ins\n");
    }
}

/// The dynamic linker merges the two unless the library hides its own.
#[test]
fn duplicate_class_is_reported() {
    let shop = Workshop::new();
    for (visibility, loads) in [("hidden", 2), ("default", 1)] {
        shop.isakit(&format!("cc -dynamiclib -fvisibility={visibility} twin.m -o libtwin.so"));
        shop.isakit("cc -DMAIN twin.m -L. -ltwin -o main");
        let [output, errors] = shop.run();
        assert_eq!(output, "a twin loads\n".repeat(loads));
        assert!(errors.contains("Class Twin is implemented in both"), "{errors}");
        assert!(errors.contains("libtwin.so"), "{errors}");
    }
}

#[test]
fn missing_weak_class_takes_its_subclass_along() {
    let shop = Workshop::new();
    shop.isakit("cc optional.m -o main");
    shop.prints("both are nil\n");
}
