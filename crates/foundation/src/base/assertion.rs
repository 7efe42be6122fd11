//! NSAssertionHandler, which the assertion macros report to.

use super::log::log;
use crate::prelude::*;
use crate::thread::NSThread;

constants!(NSAssertionHandlerKey = "NSAssertionHandler");

#[class(extends = Object)]
pub struct NSAssertionHandler;

fn fail(
    place: &str,
    file: Option<&NSString>,
    line: isize,
    format: Option<&NSString>,
    mut arguments: Varargs,
) -> ! {
    log(&format!(
        "*** Assertion failure in {place}, {}:{line}",
        file.unwrap_or(ns!("<Unknown File>"))
    ));
    raise!(
        NSInternalInconsistencyException,
        "{}",
        *NSString::formatted(format.unwrap_or(ns!("")), &mut arguments)
    )
}

#[methods]
impl NSAssertionHandler {
    #[sel("+currentHandler")]
    fn current() -> Owned<Object> {
        NSThread::this().keep(NSAssertionHandlerKey, || Self::create(()).into_type())
    }

    #[sel("handleFailureInMethod:object:file:lineNumber:description:")]
    fn in_method(
        &self,
        selector: Sel,
        object: &Object,
        file: Option<&NSString>,
        line: isize,
        format: Option<&NSString>,
        arguments: Varargs,
    ) {
        fail(
            &format!("{}[{} {selector}]", object.isa().sign(), object.class()),
            file,
            line,
            format,
            arguments,
        )
    }

    #[sel("handleFailureInFunction:file:lineNumber:description:")]
    fn in_function(
        &self,
        function: Option<&NSString>,
        file: Option<&NSString>,
        line: isize,
        format: Option<&NSString>,
        arguments: Varargs,
    ) {
        fail(
            &function.unwrap_or(ns!("<Unknown Function>")).to_string(),
            file,
            line,
            format,
            arguments,
        )
    }
}
