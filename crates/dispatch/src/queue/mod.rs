//! Queues: their classes, and what is fixed when one is made.

mod current;
mod lane;
pub mod main;
mod specific;
mod sync;

use std::borrow::Cow;
use std::ffi::CStr;
use std::sync::atomic::AtomicBool;

use bridge::{ClassType, Owned, class};
pub(crate) use current::enter;
use lane::Lane;
pub(crate) use lane::Order;
use specific::Specifics;
use sys::Mutex;

use crate::attribute::Options;
use crate::object::{self, DispatchObject, ObjectProtocol, StaticObject, marker_protocol};
use crate::{ForkSafe, Qos};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    Serial,
    Concurrent,
    Main,
    Global,
}

struct Identity {
    kind: Kind,
    label: Cow<'static, CStr>,
    qos: Qos,
    relative_priority: i32,
}

#[derive(Default)]
pub struct State {
    identity: Option<Identity>,
    lane: ForkSafe<Lane>,
    /// Tells the thread that drains the queue to look at the lane again before its next item.
    is_interrupted: AtomicBool,
    specifics: Mutex<Specifics>,
}

impl State {
    #[inline(always)]
    const fn new(identity: Identity, lane: ForkSafe<Lane>) -> Self {
        Self {
            identity: Some(identity),
            lane,
            is_interrupted: AtomicBool::new(false),
            specifics: Mutex::new(Specifics::NONE),
        }
    }
}

#[class(extends = DispatchObject, name = "OS_dispatch_queue", state = State)]
pub struct Queue;

#[class(extends = Queue, name = "OS_dispatch_queue_serial")]
pub struct SerialQueue;

#[class(extends = Queue, name = "OS_dispatch_queue_concurrent")]
pub struct ConcurrentQueue;

#[class(extends = SerialQueue, name = "OS_dispatch_queue_main")]
pub struct MainQueue;

#[class(extends = Queue, name = "OS_dispatch_queue_global")]
pub struct GlobalQueue;

marker_protocol!(QueueProtocol: ObjectProtocol, "OS_dispatch_queue", Queue);
marker_protocol!(SerialProtocol: QueueProtocol, "OS_dispatch_queue_serial", SerialQueue);
marker_protocol!(ConcurrentProtocol: QueueProtocol, "OS_dispatch_queue_concurrent", ConcurrentQueue);
marker_protocol!(MainProtocol: SerialProtocol, "OS_dispatch_queue_main", MainQueue);
marker_protocol!(GlobalProtocol: QueueProtocol, "OS_dispatch_queue_global", GlobalQueue);
root::immortal!("OS_dispatch_queue_main", MainQueue);
root::immortal!("OS_dispatch_queue_global", GlobalQueue);

macro_rules! static_queue {
    ($class:ident, $kind:ident, $qos:ident, $label:literal) => {{
        let identity = Identity {
            kind: Kind::$kind,
            label: Cow::Borrowed($label),
            qos: Qos::$qos,
            relative_priority: 0,
        };
        let state = State::new(identity, ForkSafe::new(Lane::EMPTY));
        // SAFETY: that is the class's state, and it is immortal.
        unsafe { StaticObject::new($class::CLASS, state) }
    }};
}

#[unsafe(export_name = "_dispatch_main_q")]
static MAIN: StaticObject<State> =
    static_queue!(MainQueue, Main, USER_INTERACTIVE, c"com.apple.main-thread");

static GLOBALS: [StaticObject<State>; Qos::RANKED.len()] = [
    static_queue!(GlobalQueue, Global, USER_INTERACTIVE, c"com.apple.root.user-interactive-qos"),
    static_queue!(GlobalQueue, Global, USER_INITIATED, c"com.apple.root.user-initiated-qos"),
    static_queue!(GlobalQueue, Global, DEFAULT, c"com.apple.root.default-qos"),
    static_queue!(GlobalQueue, Global, UTILITY, c"com.apple.root.utility-qos"),
    static_queue!(GlobalQueue, Global, BACKGROUND, c"com.apple.root.background-qos"),
];

impl Queue {
    #[inline]
    pub fn main() -> &'static Self {
        // SAFETY: it is a queue.
        unsafe { MAIN.as_object() }
    }

    #[inline]
    pub fn global(qos: Qos) -> &'static Self {
        // SAFETY: it is a queue.
        unsafe { GLOBALS[qos.rank()].as_object() }
    }

    pub(crate) fn new(label: &CStr, options: Options, target: Option<&Self>) -> Owned<Self> {
        let (class, kind) = match options.is_concurrent {
            true => (ConcurrentQueue::CLASS, Kind::Concurrent),
            false => (SerialQueue::CLASS, Kind::Serial),
        };
        let Options { qos, relative_priority, .. } = options;
        let label = Cow::Owned(label.into());
        let identity = Identity { kind, label, qos, relative_priority };
        // SAFETY: that is the state of both classes.
        unsafe {
            object::create_with(class, State::new(identity, Lane::new(options, target).into()))
        }
    }

    #[inline]
    fn identity(&self) -> &Identity {
        (self.state().identity.as_ref())
            .unwrap_or_else(|| crate::client_bug("A queue must come from dispatch_queue_create"))
    }

    #[inline]
    fn kind(&self) -> Kind {
        self.identity().kind
    }

    fn is_serial(&self) -> bool {
        matches!(self.kind(), Kind::Serial | Kind::Main)
    }

    pub fn label(&self) -> &CStr {
        &self.identity().label
    }

    /// What the queue was made with: its class, and its priority within that.
    pub(crate) fn qos(&self) -> (Qos, i32) {
        (self.identity().qos, self.identity().relative_priority)
    }

    /// Asks `look` of this queue, its target and so on down, until one gives an answer.
    fn find_down<R>(&self, look: &mut impl FnMut(&Self) -> Option<R>) -> Option<R> {
        look(self).or_else(|| self.target()?.find_down(look))
    }

    /// Whether neither this queue nor any below it keeps work from running side by side.
    pub(crate) fn is_parallel(&self) -> bool {
        self.find_down(&mut |queue| queue.is_serial().then_some(())).is_none()
    }

    /// The class that work on this queue runs at.
    pub fn effective_qos(&self) -> Qos {
        self.find_down(&mut |queue| Some(queue.qos().0).filter(|&qos| qos != Qos::UNSPECIFIED))
            .unwrap_or(Qos::DEFAULT)
    }
}
