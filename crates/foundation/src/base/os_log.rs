//! `os_log`. There is no system log, so a message goes where NSLog's do, as it does under Xcode.

use super::log::log;
use super::singleton::Singleton;
use crate::prelude::*;

#[class(extends = Object, name = "OS_os_log")]
struct Log;

/// Its state is what comes before each message.
#[class(extends = Log, name = "OS_os_log_named", state = String)]
struct NamedLog;

#[class(extends = Log, name = "OS_os_log_static")]
struct StaticLog;

root::immortal!("OS_os_log_static", StaticLog);

#[unsafe(no_mangle)]
static _os_log_default: Singleton = Singleton::of::<StaticLog>();
#[unsafe(no_mangle)]
static _os_log_disabled: Singleton = Singleton::of::<StaticLog>();

/// Turns `%{public}@` into `%@`. Nothing is hidden as private.
fn without_annotations(format: &str) -> String {
    let (mut plain, mut rest) = (String::new(), format);
    while let Some((before, after)) = rest.split_once('%') {
        let (percent, after) = after.strip_prefix('%').map_or(("%", after), |after| ("%%", after));
        plain.extend([before, percent]);
        let annotated = after.strip_prefix('{').filter(|_| percent == "%");
        rest = annotated.and_then(|text| text.split_once('}')).map_or(after, |(_, rest)| rest);
    }
    plain + rest
}

#[export("os_log_create", retained)]
fn create(_: Text, category: Text) -> Owned<NamedLog> {
    NamedLog::create(format!("[{category}] "))
}

fn is_enabled(target: Option<&Object>) -> bool {
    target.is_some_and(|target| !target.is(_os_log_disabled.get::<StaticLog>()))
}

#[export("os_log_type_enabled")]
fn is_type_enabled(target: Option<&Object>, _: u8) -> bool {
    is_enabled(target)
}

#[export("_os_log_write")]
fn write(target: Option<&Object>, _: u8, format: Text, mut arguments: Varargs) {
    if is_enabled(target) {
        let prefix = target.and_then(Object::downcast::<NamedLog>).map_or("", |log| log.state());
        let format = NSString::from_str(&without_annotations(&format.to_str()));
        autorelease_pool(|| {
            log(&format!("{prefix}{}", *NSString::formatted(&format, &mut arguments)));
        });
    }
}
