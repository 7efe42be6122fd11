//! `objc class`: a class and its metaclass as the runtime has them now.

use bytemap::{Ink, Table};
use runtime::class::state;
use runtime::send::{cache, lookup};
use runtime::{Class, registry};

use super::Answer;
use super::value::Inspector;
use crate::is_users;

impl Inspector {
    pub fn class_text(&self, name: &str) -> Answer {
        let class =
            registry::find_class(name.as_bytes()).ok_or_else(|| crate::unknown_class(name))?;
        let stage =
            if class.has(state::INITIALIZED) { "initialized" } else { "not yet initialized" };
        let mut text = format!("{}, {stage}\n", self.paint(Ink::Bold, identify(Some(class))));
        text += &self.half(class);

        let mut ivars = Table::new(["offset", "size", "ivar", "declared in"], 2);
        for field in self.fields(class, &[]) {
            let size = if field.bits.len() % 8 == 0 {
                (field.bits.len() / 8).to_string()
            } else {
                format!("{} bits", field.bits.len())
            };
            let cells = [(field.bits.start / 8).to_string(), size, field.declaration, field.owner];
            ivars.push(cells.map(|cell| (Ink::Plain, cell)));
        }
        text += &self.row("ivars", &format!("instance size {}", class.instance_size()));
        text.extend(ivars.text(self.colour).lines().map(|line| format!("  {line}\n")));
        let protocols = registry::lock()
            .adopted_protocols(class)
            .map(|protocol| protocol.name().to_string())
            .collect();
        text += &self.row("protocols", &list(protocols));

        text += &format!("\n{}\n", self.paint(Ink::Bold, identify(Some(class.meta()))));
        Ok(text + &self.half(class.meta()))
    }

    fn row(&self, label: &str, value: &str) -> String {
        format!(
            "  {} {}\n",
            self.paint(Ink::Faint, format_args!("{label:<11}")),
            self.paint(Ink::Plain, value)
        )
    }

    fn half(&self, class: Class) -> String {
        let registry = registry::lock();
        let (cached, slots) = cache::contents(class, &registry);
        let entry = |method: &&runtime::Method| {
            format!(
                "{}{}",
                method.selector(),
                if lookup::is_miss(method) { " (forwarded)" } else { "" }
            )
        };
        let mut names: Vec<_> = cached.iter().map(entry).collect();
        names.sort();
        let cache = if names.is_empty() {
            "empty".into()
        } else {
            format!("{} of {slots} slots: {}", names.len(), list(names))
        };
        let mut text = self.row("isa", &identify(Some(class.meta())));
        text += &self.row("superclass", &identify(class.superclass()));
        text += &self.row("cache", &cache);

        let mut table = Table::new(["method", "types", "code", "category"], 0);
        let count = registry.methods(class).count();
        for group in registry.method_groups(class) {
            for method in group.methods {
                table.push([
                    (
                        if is_users(class) { Ink::Green } else { Ink::Plain },
                        format!("{}{}", class.sign(), method.selector()),
                    ),
                    (Ink::Faint, method.types.map(|types| types.to_string()).unwrap_or_default()),
                    (Ink::Faint, format!("{:p}", method.code())),
                    (Ink::Blue, group.category.map(|name| name.to_string()).unwrap_or_default()),
                ]);
            }
        }
        if count == 0 {
            return text + &self.row("methods", "none");
        }
        text += &self.row("methods", &format!("{count}, in lookup order"));
        text.extend(table.text(self.colour).lines().map(|line| format!("  {line}\n")));
        text
    }
}

fn identify(class: Option<Class>) -> String {
    let Some(class) = class else { return "nil".into() };
    format!(
        "{} {class} {:#x}",
        if class.is_meta() { "metaclass" } else { "class" },
        class.address()
    )
}

fn list(names: Vec<String>) -> String {
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
