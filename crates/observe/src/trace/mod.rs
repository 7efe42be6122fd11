//! `isakit trace`: the story of a run, told as it happens.

mod counts;
mod nesting;
mod sends;
mod story;

use std::sync::Once;

use bytemap::Ink;
use runtime::abi::image::Descriptor;
use runtime::abi::metadata::Link;
use runtime::diagnostics::write_to_stderr;
use runtime::observer::{Message, Observer};
use runtime::send::lookup;
use runtime::{Class, Id, Method, Text, registry};

use crate::output::{self, paint};
use crate::{descends_from, is_users, zombies};

struct Trace {
    /// The classes to show, with their subclasses. None means the user's.
    names: Vec<String>,
}

pub fn start<'a>(names: impl Iterator<Item = &'a str>) -> &'static dyn Observer {
    Box::leak(Box::new(Trace { names: names.map(Into::into).collect() }))
}

impl Trace {
    fn shows(&self, class: Class) -> bool {
        let is_chosen = || descends_from(class.class_of_pair(), &self.names);
        !output::is_child() && if self.names.is_empty() { is_users(class) } else { is_chosen() }
    }

    fn check_names(&self) {
        let is_unknown = |name: &&String| registry::find_class(name.as_bytes()).is_none();
        let Some(unknown) = self.names.iter().find(is_unknown) else { return };
        let message = format!("isakit: {}\n", crate::unknown_class(unknown));
        write_to_stderr(message.as_bytes());
        // SAFETY: none of the program's code has run.
        unsafe { libc::_exit(1) }
    }
}

impl Observer for Trace {
    fn hears_messages(&self) -> bool {
        true
    }

    fn loaded(&self, path: Text, contents: &Descriptor) {
        static CHECKED: Once = Once::new();
        CHECKED.call_once(|| self.check_names());
        if output::is_child() {
            return;
        }
        let is_wanted = |class: &Class| self.names.is_empty() || descends_from(*class, &self.names);
        let classes = contents.classes.get().iter().filter_map(Link::get).map(Class::new);
        let categories =
            contents.categories.get().iter().filter_map(Link::get).filter_map(|category| {
                let class = category.class.get().map(Class::new).filter(is_wanted)?;
                Some(format!("{class}({})", category.name))
            });
        let names = classes.filter(is_wanted).map(|class| class.to_string()).chain(categories);
        let names: Vec<_> = names.map(|name| paint(Ink::Blue, name)).collect();
        let names = if names.is_empty() { "no classes to show".into() } else { names.join(", ") };
        let file = paint(Ink::Plain, path.to_str().rsplit('/').next().unwrap_or_default());
        story::line().tell(&format!("{} {file}: {names}", paint(Ink::Magenta, "load")));
    }

    fn call_load(&self, class: Class, category: Option<Text>, call: &dyn Fn()) {
        if !(self.shows(class) || self.names.is_empty() && !output::is_child()) {
            return call();
        }
        let category = category.map(|name| format!("({name})")).unwrap_or_default();
        let subject = paint(Ink::Blue, format_args!("{class}{category}"));
        let route = paint(Ink::Green, "← called directly");
        story::line().tell(&format!("+[{subject} {}]  {route}", paint(Ink::Bold, "load")));
        let _scope = nesting::scope();
        call();
    }

    fn allocated(&self, object: Id, size: usize) {
        let class = object.class();
        if !self.shows(class) {
            return;
        }
        let sizes = if crate::is_block(class) {
            format!("{size} allocated")
        } else {
            let (used, instance) = (class.used_size(), class.instance_size());
            format!("{used} bytes used → instance size {instance} → {size} allocated")
        };
        let mut line = story::line();
        line.christen(object);
        let entry = line
            .origin
            .entry
            .filter(|name| name.starts_with("objc_") || name.starts_with("class_"));
        let verb = paint(Ink::Magenta, entry.unwrap_or("allocate"));
        let sizes = paint(Ink::Faint, format_args!("at {object:p}: {sizes}"));
        let text = format!("{verb} {} {sizes}", line.name(object));
        line.tell(&text);
    }

    unsafe fn free(&self, object: Id) {
        if self.shows(object.class()) {
            let mut line = story::line();
            let text = format!("{} {}", paint(Ink::Magenta, "free"), line.name(object));
            line.forget(object);
            line.tell(&text);
        }
        // SAFETY: the caller's duty.
        unsafe { zombies::free(object) }
    }

    fn look_up(&self, message: &Message) -> &'static Method {
        if output::is_child() {
            return lookup::after_cache_miss(message.class, message.selector);
        }
        self.send(message)
    }
}
