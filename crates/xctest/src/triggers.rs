//! Expectations that fulfill themselves: on a notification, a change of a value, or a predicate.

use std::ffi::c_void;

use foundation::collection::NSDictionary;
use foundation::key_value::{KeyValueCoding, KeyValueObserving};

use foundation::notification::NSNotificationCenter;
use foundation::prelude::*;
use sys::Mutex;

use crate::case::XCTestCase;
use crate::expectation::XCTestExpectation;

#[methods]
impl Sources for Object {
    #[sel("addObserver:selector:name:object:")]
    fn listen(&self, observer: &Object, selector: Sel, name: &NSString, object: Option<&Object>);
    #[sel("removeObserver:")]
    fn stop_listening(&self, observer: &Object);
    #[sel("evaluateWithObject:")]
    fn holds_of(&self, object: Option<&Object>) -> bool;
}

/// What is watched, until a wait ends; and the user's block that has the last word.
pub struct Trigger<Source, Handler> {
    source: Mutex<Option<Source>>,
    handler: Mutex<Option<Owned<Handler>>>,
}

impl<Source, Handler> Default for Trigger<Source, Handler> {
    fn default() -> Self {
        Self { source: Mutex::new(None), handler: Mutex::new(None) }
    }
}

impl<Source: Clone, Handler: ObjectType> Trigger<Source, Handler> {
    fn source(&self) -> Option<Source> {
        self.source.lock().clone()
    }

    fn handler(&self) -> Option<Owned<Handler>> {
        self.handler.lock().clone()
    }

    fn set_handler(&self, handler: Option<&Handler>) {
        let new = handler.map(Handler::retain);
        let _old = std::mem::replace(&mut *self.handler.lock(), new);
    }
}

macro_rules! has_handler {
    ($type:ident, $handler:ty) => {
        #[methods]
        impl $type {
            #[sel("handler")]
            fn handler(&self) -> Option<Owned<$handler>> {
                self.state().handler()
            }

            #[sel("setHandler:")]
            fn set_handler(&self, handler: Option<&$handler>) {
                self.state().set_handler(handler);
            }
        }
    };
}

type NotificationHandler = Block<(&'static Object,), bool>;
type ChangeHandler = Block<(&'static Object, Option<&'static NSDictionary>), bool>;
type PredicateHandler = Block<(), bool>;

/// Its source is a notification center.
#[class(extends = XCTestExpectation, state = Trigger<Owned<Object>, NotificationHandler>)]
struct XCTNSNotificationExpectation;

has_handler!(XCTNSNotificationExpectation, NotificationHandler);

#[methods]
impl XCTNSNotificationExpectation {
    #[sel("initWithName:")]
    fn init_with_name(this: Owned<Self>, name: &NSString) -> Owned<Self> {
        Self::init_with_object(this, name, None)
    }

    #[sel("initWithName:object:")]
    fn init_with_object(
        this: Owned<Self>,
        name: &NSString,
        object: Option<&Object>,
    ) -> Owned<Self> {
        Self::init_with_center(this, name, object, NSNotificationCenter::default_center())
    }

    #[sel("initWithName:object:notificationCenter:")]
    fn init_with_center(
        this: Owned<Self>,
        name: &NSString,
        object: Option<&Object>,
        center: &Object,
    ) -> Owned<Self> {
        this.describe_as(format!("Expect notification '{name}'"));
        *this.state().source.lock() = Some(center.retain());
        center.listen(&this, sel!(c"_hear:"), name, object);
        this
    }

    #[sel("_hear:")]
    fn hear(&self, notification: &Object) {
        if self.handler().is_none_or(|handler| handler.call(notification)) {
            self.fulfill();
        }
    }

    #[sel("_stop")]
    fn stop(&self) {
        self.state().source().inspect(|center| center.stop_listening(self));
    }
}

/// Its source is an object, a key path, and the value to wait for if there is one.
#[class(extends = XCTestExpectation, state = Trigger<(Owned<Object>, Owned<NSString>, Option<Owned<Object>>), ChangeHandler>)]
struct XCTKVOExpectation;

has_handler!(XCTKVOExpectation, ChangeHandler);

#[methods]
impl XCTKVOExpectation {
    #[sel("initWithKeyPath:object:")]
    fn init_with_path(this: Owned<Self>, path: &NSString, object: &Object) -> Owned<Self> {
        Self::init_with_value(this, path, object, None)
    }

    #[sel("initWithKeyPath:object:expectedValue:")]
    fn init_with_value(
        this: Owned<Self>,
        path: &NSString,
        object: &Object,
        value: Option<&Object>,
    ) -> Owned<Self> {
        const NEW_AND_OLD: usize = 3;
        const INITIAL: usize = 4;
        this.describe_as(format!("Expect value of '{path}' to change"));
        *this.state().source.lock() =
            Some((object.retain(), path.copied(), value.map(Object::retain)));
        object.add_observer(
            &this,
            path,
            NEW_AND_OLD | value.map_or(0, |_| INITIAL),
            std::ptr::null_mut(),
        );
        this
    }

    #[sel("observeValueForKeyPath:ofObject:change:context:")]
    fn observe(
        &self,
        _: Option<&NSString>,
        _: Option<&Object>,
        change: Option<&NSDictionary>,
        _: *mut c_void,
    ) {
        let Some((object, path, value)) = self.state().source() else { return };
        let has_value = || {
            value.is_none_or(|value| value.is_equal(object.value_for_key_path(&path).as_deref()))
        };
        if self.handler().map_or_else(has_value, |handler| handler.call(&object, change)) {
            self.fulfill();
        }
    }

    #[sel("_stop")]
    fn stop(&self) {
        let source = self.state().source.lock().take();
        source.inspect(|(object, path, _)| object.remove_observer(Some(self), path));
    }
}

/// Its source is a predicate and an object.
#[class(extends = XCTestExpectation, state = Trigger<(Owned<Object>, Option<Owned<Object>>), PredicateHandler>)]
struct XCTNSPredicateExpectation;

has_handler!(XCTNSPredicateExpectation, PredicateHandler);

#[methods]
impl XCTNSPredicateExpectation {
    #[sel("initWithPredicate:object:")]
    fn init_with_predicate(
        this: Owned<Self>,
        predicate: &Object,
        object: Option<&Object>,
    ) -> Owned<Self> {
        this.describe_as(format!(
            "Expect predicate `{}`",
            *foundation::base::description::describe(Some(predicate))
        ));
        *this.state().source.lock() = Some((predicate.retain(), object.map(Object::retain)));
        this
    }

    #[sel("_poll")]
    fn poll(&self) {
        let holds = self
            .state()
            .source()
            .is_some_and(|(predicate, object)| predicate.holds_of(object.as_deref()));
        if holds && self.handler().is_none_or(|handler| handler.call()) {
            self.fulfill();
        }
    }
}

#[methods]
impl XCTestCase {
    #[sel("expectationForNotification:object:handler:")]
    fn expect_notification(
        &self,
        name: &NSString,
        object: Option<&Object>,
        handler: Option<&NotificationHandler>,
    ) -> Owned<XCTestExpectation> {
        self.expect_notification_in(name, object, NSNotificationCenter::default_center(), handler)
    }

    #[sel("expectationForNotification:object:notificationCenter:handler:")]
    fn expect_notification_in(
        &self,
        name: &NSString,
        object: Option<&Object>,
        center: &Object,
        handler: Option<&NotificationHandler>,
    ) -> Owned<XCTestExpectation> {
        let expectation = XCTNSNotificationExpectation::init_with_center(
            alloc(XCTNSNotificationExpectation::CLASS),
            name,
            object,
            center,
        );
        expectation.set_handler(handler);
        self.must_wait_for(&expectation)
    }

    #[sel("keyValueObservingExpectationForObject:keyPath:expectedValue:")]
    fn expect_value(
        &self,
        object: &Object,
        path: &NSString,
        value: Option<&Object>,
    ) -> Owned<XCTestExpectation> {
        self.must_wait_for(&XCTKVOExpectation::init_with_value(
            alloc(XCTKVOExpectation::CLASS),
            path,
            object,
            value,
        ))
    }

    #[sel("keyValueObservingExpectationForObject:keyPath:handler:")]
    fn expect_change(
        &self,
        object: &Object,
        path: &NSString,
        handler: Option<&ChangeHandler>,
    ) -> Owned<XCTestExpectation> {
        let expectation =
            XCTKVOExpectation::init_with_path(alloc(XCTKVOExpectation::CLASS), path, object);
        expectation.set_handler(handler);
        self.must_wait_for(&expectation)
    }

    #[sel("expectationForPredicate:evaluatedWithObject:handler:")]
    fn expect_predicate(
        &self,
        predicate: &Object,
        object: Option<&Object>,
        handler: Option<&PredicateHandler>,
    ) -> Owned<XCTestExpectation> {
        let expectation = XCTNSPredicateExpectation::init_with_predicate(
            alloc(XCTNSPredicateExpectation::CLASS),
            predicate,
            object,
        );
        expectation.set_handler(handler);
        self.must_wait_for(&expectation)
    }
}
