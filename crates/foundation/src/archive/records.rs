//! The records of Foundation's classes that are a few named fields.

use super::coder::PROPERTY_LIST_CLASSES;
use super::{NSCoder, NSCoding, NSSecureCoding};
use crate::base::exception::NSException;
use crate::collection::NSDictionary;
use crate::date::{NSDate, NSTimeZone};
use crate::locale::NSLocale;
use crate::notification::NSNotification;
use crate::prelude::*;
use crate::text::NSRegularExpression;
use crate::url::NSURL;
use crate::value::{NSError, NSNull, NSUUID, uuid::UuidBuffer};

coded_as_itself!(NSDate, NSTimeZone, NSLocale, NSUUID);
securely_coded!(NSNull, NSURL, NSError, NSException, NSRegularExpression);

fn decode_user_info(coder: &NSCoder, key: &NSString) -> Option<Owned<NSDictionary>> {
    let classes = [PROPERTY_LIST_CLASSES, &[NSError::CLASS, NSURL::CLASS, NSNull::CLASS]].concat();
    coder.decode_holding(&classes, key)
}

#[methods]
impl NSNull {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, _: &NSCoder) {}

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, _: &NSCoder) -> Owned<Self> {
        this
    }
}

#[methods]
impl NSDate {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode_f64(self.reference_seconds(), ns!("NS.time"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Owned<Self> {
        Self::init_with_reference_seconds(this, coder.decode_f64(ns!("NS.time")))
    }
}

#[methods]
impl NSTimeZone {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(Some(self.name()), ns!("NS.name"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        Self::init_with_name(this, Some(&*coder.decode_required(ns!("NS.name"))?))
    }
}

#[methods]
impl NSLocale {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(Some(self.identifier()), ns!("NS.identifier"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        Some(Self::init_with_identifier(this, Some(&*coder.decode_required(ns!("NS.identifier"))?)))
    }
}

#[methods]
impl NSUUID {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        let mut bytes = [0; 16];
        self.get_bytes(UuidBuffer(&raw mut bytes));
        coder.encode_slice(&bytes, ns!("NS.uuidbytes"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let bytes = coder.decode_slice(ns!("NS.uuidbytes")).try_into().ok();
        let mut bytes: [u8; 16] =
            bytes.or_else(|| coder.corrupt(format_args!("a UUID has not 16 bytes")))?;
        Self::init_with_bytes(this, UuidBuffer(&raw mut bytes))
    }
}

#[methods]
impl NSURL {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(self.base().map(|it| &**it), ns!("NS.base"));
        coder.encode(Some(self.relative_string()), ns!("NS.relative"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let base = coder.decode_optional::<Self>(ns!("NS.base"));
        Self::init_with_base(this, &*coder.decode_required(ns!("NS.relative"))?, base.as_deref())
    }
}

#[methods]
impl NSError {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(self.domain().map(|it| &**it), ns!("NSDomain"));
        coder.encode_i64(self.code() as i64, ns!("NSCode"));
        coder.encode(Some(self.user_info()), ns!("NSUserInfo"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let domain = coder.decode_required::<NSString>(ns!("NSDomain"))?;
        let (code, info) =
            (coder.decode_i64(ns!("NSCode")), decode_user_info(coder, ns!("NSUserInfo")));
        Self::init_with_domain(this, Some(&domain), code as isize, info.as_deref())
    }
}

#[methods]
impl NSException {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(self.name().as_deref().map(|it| &**it), ns!("NS.name"));
        coder.encode(self.reason().as_deref().map(|it| &**it), ns!("NS.reason"));
        coder.encode(self.user_info().as_deref().map(|it| &**it), ns!("NS.userinfo"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Owned<Self> {
        let [name, reason] =
            [ns!("NS.name"), ns!("NS.reason")].map(|key| coder.decode_optional(key));
        let info = decode_user_info(coder, ns!("NS.userinfo"));
        Self::init_with_name(this, name.as_deref(), reason.as_deref(), info.as_deref())
    }
}

#[methods(adopts(NSCoding))]
impl NSNotification {
    #[sel("classForCoder")]
    fn coded_class(&self) -> Class {
        Self::CLASS
    }

    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(self.name().map(|it| &**it), ns!("NS.name"));
        coder.encode(self.object(), ns!("NS.object"));
        coder.encode(self.user_info().map(|it| &**it), ns!("NS.userinfo"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let (name, object) =
            (coder.decode_required(ns!("NS.name"))?, coder.decode(ns!("NS.object")));
        let info = decode_user_info(coder, ns!("NS.userinfo"));
        Some(Self::init_with_name(this, &name, object.as_deref(), info.as_deref()))
    }
}

#[methods]
impl NSRegularExpression {
    #[sel("encodeWithCoder:")]
    fn encode_with(&self, coder: &NSCoder) {
        coder.encode(Some(self.pattern()), ns!("NSPattern"));
        coder.encode_i64(self.options() as i64, ns!("NSOptions"));
    }

    #[sel("initWithCoder:")]
    fn init_with_coder(this: Owned<Self>, coder: &NSCoder) -> Option<Owned<Self>> {
        let (pattern, options) =
            (coder.decode_required(ns!("NSPattern"))?, coder.decode_i64(ns!("NSOptions")));
        Out::capture(|error| Self::init_with_pattern(this, &pattern, options as usize, error)).0
    }
}
