//! A send, and the route that its lookup takes.

use bytemap::Ink;
use runtime::abi::isa;
use runtime::class::shortcuts::Shortcut;
use runtime::observer::Message;
use runtime::send::{cache, lookup};
use runtime::{Class, Method, Text, registry, sel};

use super::nesting::Jump;
use super::{Trace, counts, nesting, story};
use crate::output::paint;
use crate::{is_users, source};

/// Where a method lies.
#[derive(Clone, Copy)]
struct Home {
    class: Class,
    category: Option<Text>,
    method: &'static Method,
}

impl Trace {
    pub(super) fn send(&self, message: &Message) -> &'static Method {
        let &Message { class, selector, .. } = message;
        nesting::note(message);
        class.realized().initialize();

        let (home, is_cached, is_direct) = {
            let registry = registry::lock();
            let home = registry.find_method(class, selector).map(|(class, method)| {
                let mut groups = registry.method_groups(class);
                let group =
                    groups.find(|group| group.methods.as_ptr_range().contains(&&raw const *method));
                Home { class, category: group.and_then(|group| group.category), method }
            });
            let is_cached = cache::recall(class, selector, &registry).is_some();
            (home, is_cached, registry.would_allow(class, Shortcut::Counting))
        };
        let look_up = || lookup::after_cache_miss(class, selector);
        let Some(receiver) = message.receiver else { return look_up() };
        let is_users_method = home.is_some_and(|home| home.category.is_some());
        let shows_receiver = self.shows(receiver.class());
        if !(shows_receiver || is_users_method && self.names.is_empty()) {
            return look_up();
        }

        let is_plain = shows_receiver && !receiver.is_tagged();
        let stand_in =
            counts::stand_in(selector).filter(|_| is_plain && home.is_some_and(Home::is_roots));
        if let Some(stand_in) = stand_in.filter(|_| is_direct) {
            return stand_in;
        }
        let route = match (home, is_cached) {
            (Some(_), true) => "cache".into(),
            (None, true) => "cache: no method, so forwarding".into(),
            (Some(home), false) => home.route_from(message),
            (None, false) => "no method, so the resolver is asked".into(),
        };
        tell(message, home, &route);
        let is_librarys = home.is_some_and(|home| !is_users(home.class) && !is_users_method);
        nesting::enter(message, if is_librarys { Jump::ToAnotherSelector } else { Jump::Never });
        let method = look_up();
        if lookup::is_miss(method) {
            nesting::expect_forwarding(message);
        }
        if home.is_none() && !is_cached {
            let is_miss = lookup::is_miss(method);
            let verdict =
                if is_miss { "no method was added: forwarding" } else { "the resolver added it" };
            story::line().tell(&paint(Ink::Green, verdict));
        }
        stand_in.unwrap_or(method)
    }
}

impl Home {
    /// Whether it is an instance method of one of the library's root classes, with its own code.
    fn is_roots(self) -> bool {
        let own = || format!("-[{} {}]", self.class, self.method.selector());
        self.class.superclass().is_none()
            && !is_users(self.class)
            && self.category.is_none()
            && source::of_function(self.method.code().addr()).function == own()
    }

    fn route_from(self, message: &Message) -> String {
        let Self { class, category, .. } = self;
        match category {
            Some(category) => format!("category {class}({category})"),
            None if message.class.is_meta() && !class.is_meta() => {
                format!("superclass {class}, as an instance method")
            }
            None if class == message.class => format!("class {class}"),
            None => format!("superclass {class}"),
        }
    }
}

fn tell(message: &Message, home: Option<Home>, route: &str) {
    let &Message { receiver: Some(receiver), class, selector, .. } = message else { return };
    let line = story::line();
    let subject =
        receiver.as_class().map_or_else(|| line.name(receiver), |class| paint(Ink::Blue, class));
    let to_super = if class == receiver.class() { "" } else { " (super)" };
    let mut text = format!(
        "{}[{subject} {}]{to_super}  {}",
        class.sign(),
        paint(Ink::Bold, selector),
        paint(Ink::Green, format_args!("← {route}"))
    );
    if selector == sel!(c"dealloc") && home.is_some_and(|home| home.class.superclass().is_none()) {
        let chores = [
            (isa::HAS_DESTRUCTOR, "; destroys ivars"),
            (isa::HAS_ASSOCIATIONS, "; releases associated objects"),
            (isa::WEAKLY_REFERENCED, "; zeroes weak references"),
        ];
        let due =
            chores.iter().filter(|(bit, _)| receiver.isa().is_packed() && receiver.isa().has(*bit));
        text.extend(due.map(|(_, chore)| paint(Ink::Faint, chore)));
    }
    line.tell(&text);
}
