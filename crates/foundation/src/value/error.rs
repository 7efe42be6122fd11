//! NSError.

use std::ffi::CStr;
use std::path::Path;

use crate::base::description::describe;
use crate::collection::lend;
use crate::collection::{self, NSArray, NSDictionary};
use crate::prelude::*;

constants! {
    NSCocoaErrorDomain,
    NSPOSIXErrorDomain,
    NSOSStatusErrorDomain,
    NSMachErrorDomain,
    NSURLErrorDomain,
    NSUnderlyingErrorKey = "NSUnderlyingError",
    NSMultipleUnderlyingErrorsKey,
    NSLocalizedDescriptionKey = "NSLocalizedDescription",
    NSLocalizedFailureErrorKey = "NSLocalizedFailure",
    NSLocalizedFailureReasonErrorKey = "NSLocalizedFailureReason",
    NSLocalizedRecoverySuggestionErrorKey = "NSLocalizedRecoverySuggestion",
    NSLocalizedRecoveryOptionsErrorKey = "NSLocalizedRecoveryOptions",
    NSRecoveryAttempterErrorKey = "NSRecoveryAttempter",
    NSHelpAnchorErrorKey = "NSHelpAnchor",
    NSDebugDescriptionErrorKey = "NSDebugDescription",
    NSStringEncodingErrorKey = "NSStringEncoding",
    NSURLErrorKey = "NSURL",
    NSFilePathErrorKey = "NSFilePath",
}

const NOT_COMPLETED: &str = "The operation couldn’t be completed.";

#[derive(Clone, Default)]
pub struct Details {
    domain: Option<Owned<NSString>>,
    code: isize,
    user_info: Option<Owned<NSDictionary>>,
}

#[class(extends = Object, state = Shared<Details>)]
pub struct NSError;

type Provider = Block<(&'static NSError, &'static NSString), Option<Owned<Object>>>;

static PROVIDERS: sys::Mutex<Vec<(String, Owned<Provider>)>> = sys::Mutex::new(Vec::new());

impl NSError {
    pub fn new(domain: &NSString, code: isize, user_info: Option<&NSDictionary>) -> Owned<Self> {
        let user_info = user_info.and_then(|info| info.copy()).map(Owned::into_type);
        Self::create(Shared::new(Details { domain: Some(domain.copied()), code, user_info }))
    }

    /// An error in NSCocoaErrorDomain, with these keys and objects.
    pub fn cocoa_with(code: isize, info: &[(&NSString, &Object)]) -> Owned<Self> {
        let pairs = info.iter().map(|&(key, object)| (Object::retain(key), object.retain()));
        Self::new(NSCocoaErrorDomain, code, Some(&NSDictionary::from_pairs(pairs)))
    }

    pub fn cocoa(code: isize, debug_description: &str) -> Owned<Self> {
        Self::cocoa_with(
            code,
            &[(NSDebugDescriptionErrorKey, &NSString::from_str(debug_description))],
        )
    }

    pub fn posix(error: &std::io::Error) -> Owned<Self> {
        Self::new(NSPOSIXErrorDomain, error.raw_os_error().unwrap_or(libc::EINVAL) as isize, None)
    }

    /// From the user info, or else from the domain's provider.
    fn info<T: ClassType>(&self, key: &'static NSString) -> Option<Owned<T>> {
        let stored = self.user_info().object_for(Some(key)).map(Object::retain);
        let provided = || Self::provider(self.domain()?)?.call(self.retain().autorelease(), key);
        stored.or_else(provided).map(Owned::into_type)
    }

    fn is_in(&self, domain: &NSString) -> bool {
        domain.is_equal_to_string(self.domain())
    }

    fn system_text(&self) -> Option<Owned<NSString>> {
        let code = i32::try_from(self.code()).ok().filter(|_| self.is_in(NSPOSIXErrorDomain))?;
        // SAFETY: `strerror` gives a C string, which is copied at once.
        Some(NSString::from_str(&unsafe { CStr::from_ptr(libc::strerror(code)) }.to_string_lossy()))
    }

    /// What a Mac says of the commoner codes in NSCocoaErrorDomain.
    fn cocoa_text(&self) -> Option<Owned<NSString>> {
        if !self.is_in(NSCocoaErrorDomain) {
            return None;
        }
        let path =
            self.info::<Object>(NSFilePathErrorKey).map(|path| describe(Some(&path)).to_path());
        let name = |path: Option<&Path>, before: &str| {
            let name =
                path.and_then(Path::file_name).map(|name| format!("{before} “{}”", name.display()));
            name.unwrap_or_default()
        };
        let file = format!("file{}", name(path.as_deref(), ""));
        let folder = name(path.as_deref().and_then(Path::parent), " in the folder");
        let unopened = |why: &str| ns_format!("The {file} couldn’t be opened{why}.");
        let unsaved = |why: &str| ns_format!("The {file} couldn’t be saved{folder}{why}.");
        Some(match self.code() {
            4 => ns_format!("The {file} doesn’t exist."),
            256 => unopened(""),
            257 => unopened(" because you don’t have permission to view it"),
            258 => unopened(" because the file name is invalid"),
            259 => unopened(" because it isn’t in the correct format"),
            260 => unopened(" because there is no such file"),
            261 => unopened(" using the specified text encoding"),
            262 => unopened(" because the specified URL type isn’t supported"),
            263 => unopened(" because it is too large"),
            264 => unopened(" because the text encoding of its contents can’t be determined"),
            512 => unsaved(""),
            513 => ns_format!("You don’t have permission to save the {file}{folder}."),
            514 => unsaved(" because the file name is invalid"),
            516 => unsaved(" because a file with the same name already exists"),
            517 => unsaved(" using the specified text encoding"),
            518 => unsaved(" because the specified URL type isn’t supported"),
            640 => unsaved(" because there isn’t enough space"),
            642 => unsaved(" because the volume is read only"),
            3072 => ns_format!("The operation was cancelled."),
            3840 | 4864 => {
                ns_format!("The data couldn’t be read because it isn’t in the correct format.")
            }
            3851 | 4866 => {
                ns_format!("The data couldn’t be written because it isn’t in the correct format.")
            }
            4865 => ns_format!("The data couldn’t be read because it is missing."),
            _ => return None,
        })
    }

    fn stated_description(&self) -> Option<Owned<NSString>> {
        self.info(NSLocalizedDescriptionKey).or_else(|| {
            let failure = self.info::<NSString>(NSLocalizedFailureErrorKey)?;
            Some(
                self.failure_reason()
                    .map_or_else(|| failure.clone(), |why| ns_format!("{} {}", *failure, *why)),
            )
        })
    }
}

#[methods(adopts(NSCopying))]
impl NSError {
    #[sel("+errorWithDomain:code:userInfo:")]
    fn with_domain(
        class: Class,
        domain: Option<&NSString>,
        code: isize,
        user_info: Option<&NSDictionary>,
    ) -> Option<Owned<Self>> {
        Self::init_with_domain(alloc(class), domain, code, user_info)
    }

    #[sel("initWithDomain:code:userInfo:")]
    pub fn init_with_domain(
        this: Owned<Self>,
        domain: Option<&NSString>,
        code: isize,
        user_info: Option<&NSDictionary>,
    ) -> Option<Owned<Self>> {
        let Some(domain) = domain else {
            raise!(
                NSInvalidArgumentException,
                "*** -[NSError initWithDomain:code:userInfo:]: Invalid domain=nil"
            )
        };
        let user_info = user_info.and_then(|info| info.copy()).map(Owned::into_type);
        this.state().replace(Details { domain: Some(domain.copied()), code, user_info });
        Some(this)
    }

    #[sel("+setUserInfoValueProviderForDomain:provider:")]
    fn set_provider(domain: &NSString, provider: Option<&Provider>) {
        let (domain, provider) = (domain.to_string(), provider.map(Block::retain));
        let mut providers = PROVIDERS.lock();
        let old: Vec<_> = providers.extract_if(.., |(known, _)| *known == domain).collect();
        providers.extend(provider.map(|provider| (domain, provider)));
        drop((providers, old));
    }

    #[sel("+userInfoValueProviderForDomain:")]
    fn provider(domain: &NSString) -> Option<Owned<Provider>> {
        let domain = domain.to_string();
        PROVIDERS
            .lock()
            .iter()
            .find(|(known, _)| *known == domain)
            .map(|(_, provider)| provider.clone())
    }

    #[sel("domain")]
    pub fn domain(&self) -> Option<&NSString> {
        self.state().peek(|details| details.domain.as_ref().map(lend))
    }

    #[sel("code")]
    pub fn code(&self) -> isize {
        self.state().peek(|details| details.code)
    }

    #[sel("userInfo")]
    pub fn user_info(&self) -> &NSDictionary {
        let given = self.state().peek(|details| details.user_info.as_ref().map(lend));
        given.unwrap_or_else(|| NSDictionary::from_pairs([]).autorelease())
    }

    #[sel("localizedDescription")]
    pub fn localized_description(&self) -> Owned<NSString> {
        self.stated_description().or_else(|| self.cocoa_text()).unwrap_or_else(|| {
            match self.failure_reason() {
                Some(reason) => ns_format!("{NOT_COMPLETED} {}", *reason),
                None => {
                    let domain = match self.domain().map(NSString::to_string).unwrap_or_default() {
                        _ if self.is_in(NSCocoaErrorDomain) => "Cocoa".into(),
                        _ if self.is_in(NSOSStatusErrorDomain) => "OSStatus".into(),
                        domain => domain,
                    };
                    ns_format!("{NOT_COMPLETED} ({domain} error {}.)", self.code())
                }
            }
        })
    }

    #[sel("localizedFailureReason")]
    pub fn failure_reason(&self) -> Option<Owned<NSString>> {
        self.info(NSLocalizedFailureReasonErrorKey).or_else(|| self.system_text())
    }

    #[sel("localizedRecoverySuggestion")]
    fn recovery_suggestion(&self) -> Option<Owned<Object>> {
        self.info(NSLocalizedRecoverySuggestionErrorKey)
    }

    #[sel("localizedRecoveryOptions")]
    fn recovery_options(&self) -> Option<Owned<Object>> {
        self.info(NSLocalizedRecoveryOptionsErrorKey)
    }

    #[sel("recoveryAttempter")]
    fn recovery_attempter(&self) -> Option<Owned<Object>> {
        self.info(NSRecoveryAttempterErrorKey)
    }

    #[sel("helpAnchor")]
    fn help_anchor(&self) -> Option<Owned<Object>> {
        self.info(NSHelpAnchorErrorKey)
    }

    #[sel("underlyingErrors")]
    fn underlying_errors(&self) -> Owned<NSArray> {
        let more =
            self.info::<NSArray>(NSMultipleUnderlyingErrorsKey).map(|errors| errors.to_vec());
        NSArray::from_vec(
            self.info(NSUnderlyingErrorKey).into_iter().chain(more.unwrap_or_default()).collect(),
        )
    }

    #[sel("description")]
    fn description(&self) -> Owned<NSString> {
        let summary = (self.stated_description())
            .or_else(|| self.info(NSDebugDescriptionErrorKey))
            .or_else(|| self.cocoa_text())
            .or_else(|| self.failure_reason());
        let [domain, summary] =
            [self.domain(), summary.as_deref()].map(|text| describe(text.map(|text| &**text)));
        let mut text = StringBuilder::new();
        write!(text, "Error Domain={} Code={} \"{}\"", *domain, self.code(), *summary);
        let pairs = self.user_info().to_pairs();
        for (index, (key, value)) in pairs.iter().enumerate() {
            write!(
                text,
                "{}{}=",
                if index == 0 { " UserInfo={" } else { ", " },
                *describe(Some(key))
            );
            match value.downcast::<Self>() {
                Some(_) => write!(text, "{:p} {{{}}}", value.id(), *describe(Some(value))),
                None => text.push_string(&describe(Some(value))),
            }
        }
        text.push_str(if pairs.is_empty() { "" } else { "}" });
        text.finish()
    }

    #[sel("isEqual:")]
    fn is_equal(&self, other: Option<&Object>) -> bool {
        other.and_then(Object::downcast::<Self>).is_some_and(|other| {
            self.code() == other.code()
                && other.domain().map_or(self.domain().is_none(), |domain| self.is_in(domain))
                && collection::equal(self.user_info(), other.user_info())
        })
    }

    #[sel("hash")]
    fn hash(&self) -> usize {
        self.domain().map_or(0, |domain| collection::hash(domain)) ^ self.code() as usize
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.retain()
    }
}
