//! XCTestExpectation: something that a test waits for, and that any thread may fulfill.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foundation::prelude::*;
use sys::Mutex;

#[derive(Clone)]
pub struct Progress {
    pub description: String,
    pub is_inverted: bool,
    wanted: usize,
    count: usize,
    forbids_extra: bool,
    /// Its place among all fulfillments, once it has had enough.
    pub fulfilled_at: Option<usize>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            description: String::new(),
            is_inverted: false,
            wanted: 1,
            count: 0,
            forbids_extra: false,
            fulfilled_at: None,
        }
    }
}

#[class(extends = Object, state = Mutex<Progress>)]
pub struct XCTestExpectation;

impl XCTestExpectation {
    pub fn progress(&self) -> Progress {
        self.state().lock().clone()
    }

    pub fn describe_as(&self, description: String) {
        self.state().lock().description = description;
    }
}

#[methods]
impl XCTestExpectation {
    #[sel("initWithDescription:")]
    pub fn init_with_description(this: Owned<Self>, description: Option<&NSString>) -> Owned<Self> {
        this.set_description(description);
        this
    }

    #[sel("expectationDescription")]
    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        NSString::from_str(&self.progress().description)
    }

    #[sel("setExpectationDescription:")]
    fn set_description(&self, description: Option<&NSString>) {
        self.describe_as(description.map(NSString::to_string).unwrap_or_default());
    }

    #[sel("isInverted")]
    fn is_inverted(&self) -> bool {
        self.state().lock().is_inverted
    }

    #[sel("setInverted:")]
    fn set_inverted(&self, is_inverted: bool) {
        self.state().lock().is_inverted = is_inverted;
    }

    #[sel("expectedFulfillmentCount")]
    fn wanted(&self) -> usize {
        self.state().lock().wanted
    }

    #[sel("setExpectedFulfillmentCount:")]
    fn set_wanted(&self, count: usize) {
        if count == 0 {
            raise!(
                NSInternalInconsistencyException,
                "API violation - fulfillment count must be greater than 0."
            );
        }
        self.state().lock().wanted = count;
    }

    #[sel("assertForOverFulfill")]
    fn forbids_extra(&self) -> bool {
        self.state().lock().forbids_extra
    }

    #[sel("setAssertForOverFulfill:")]
    pub fn set_forbids_extra(&self, forbids: bool) {
        self.state().lock().forbids_extra = forbids;
    }

    #[sel("fulfill")]
    pub fn fulfill(&self) {
        static FULFILLMENTS: AtomicUsize = AtomicUsize::new(0);
        let mut progress = self.state().lock();
        progress.count += 1;
        if progress.count >= progress.wanted {
            progress.fulfilled_at.get_or_insert_with(|| FULFILLMENTS.fetch_add(1, Relaxed));
        }
        let complaint = (progress.count > progress.wanted && progress.forbids_extra)
            .then(|| progress.description.clone());
        drop(progress);
        if let Some(description) = complaint {
            raise!(
                NSInternalInconsistencyException,
                "API violation - multiple calls made to -[XCTestExpectation fulfill] for {description}."
            );
        }
        crate::waiting::wake();
    }

    /// Sent again and again during a wait.
    #[sel("_poll")]
    pub fn poll(&self) {}

    /// Sent when a wait has ended.
    #[sel("_stop")]
    pub fn stop(&self) {}
}
