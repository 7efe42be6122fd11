//! Something to run once.

use bridge::{Block, ObjectType, Owned, autorelease_pool};
use runtime::exception;

/// A `dispatch_function_t`.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Function(Option<unsafe extern "C-unwind" fn(Context)>);

/// The user's `void *`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub struct Context(pub usize);

bridge::plain_values!(Function => "^?", Context => "^v");

impl Context {
    pub const NULL: Self = Self(0);
}

impl Function {
    pub const NULL: Self = Self(None);

    pub fn is_null(self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn call(self, context: Context) {
        if let Some(function) = self.0 {
            // SAFETY: the user gave the function for this context.
            unsafe { function(context) }
        }
    }
}

pub enum Work {
    Block(Owned<Block<()>>),
    Function(Function, Context),
    Closure(Box<dyn FnOnce() + Send>),
}

impl Work {
    pub fn new(closure: impl FnOnce() + Send + 'static) -> Self {
        Self::Closure(Box::new(closure))
    }

    #[inline]
    pub fn block(block: &Block<()>) -> Self {
        Self::Block(block.retain())
    }

    /// Runs it in an autorelease pool of its own.
    #[inline]
    pub(crate) fn run(self) {
        autorelease_pool(|| {
            call_out(|| match self {
                Self::Block(block) => block.call(),
                Self::Function(function, context) => function.call(context),
                Self::Closure(closure) => closure(),
            });
        });
    }
}

/// As on a Mac, an exception that escapes the user's code is uncaught, whatever `@try` lies outside.
#[inline]
pub(crate) fn call_out(body: impl FnOnce()) {
    if let Err(thrown) = exception::catch(body) {
        if let Some(handler) = exception::UNCAUGHT_HANDLER.get() {
            // SAFETY: the handler takes what was thrown.
            unsafe { handler(thrown) };
        }
        std::process::abort();
    }
}
