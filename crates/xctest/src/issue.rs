//! XCTIssue, and the place in the source that it points to.

use foundation::base::description::describe;
use foundation::collection::NSArray;
use foundation::prelude::*;
use foundation::value::NSError;

/// An `XCTIssueType`.
pub mod kind {
    pub const ASSERTION_FAILURE: isize = 0;
    pub const THROWN_ERROR: isize = 1;
    pub const UNCAUGHT_EXCEPTION: isize = 2;
    pub const UNMATCHED_EXPECTED_FAILURE: isize = 5;
}

/// A file and a line.
#[derive(Clone, Default)]
pub struct Place(pub String, pub isize);

impl Place {
    pub fn at(file: Text, line: isize) -> Self {
        Self(file.to_str().into(), line)
    }
}

#[class(extends = Object, state = Shared<Place>)]
pub struct XCTSourceCodeLocation;

#[methods]
impl XCTSourceCodeLocation {
    #[sel("initWithFilePath:lineNumber:")]
    fn init_with_path(this: Owned<Self>, path: Option<&NSString>, line: isize) -> Owned<Self> {
        this.state().replace(Place(path.map(NSString::to_string).unwrap_or_default(), line));
        this
    }

    #[sel("fileURL")]
    fn file_url(&self) -> Owned<foundation::url::NSURL> {
        foundation::url::NSURL::from_path(self.state().read().0.as_ref())
    }

    #[sel("lineNumber")]
    fn line_number(&self) -> isize {
        self.state().peek(|place| place.1)
    }
}

#[class(extends = Object, state = Shared<Option<Owned<XCTSourceCodeLocation>>>)]
pub struct XCTSourceCodeContext;

#[methods]
impl XCTSourceCodeContext {
    #[sel("initWithLocation:")]
    fn init_with_location(
        this: Owned<Self>,
        location: Option<&XCTSourceCodeLocation>,
    ) -> Owned<Self> {
        this.state().replace(location.map(ObjectType::retain));
        this
    }

    #[sel("initWithCallStackAddresses:location:")]
    fn init_with_addresses(
        this: Owned<Self>,
        _: Option<&NSArray>,
        location: Option<&XCTSourceCodeLocation>,
    ) -> Owned<Self> {
        Self::init_with_location(this, location)
    }

    #[sel("location")]
    fn location(&self) -> Option<Owned<XCTSourceCodeLocation>> {
        self.state().peek(Clone::clone)
    }
}

#[derive(Clone, Default)]
pub struct Issue {
    kind: isize,
    compact: Option<Owned<NSString>>,
    detailed: Option<Owned<NSString>>,
    context: Option<Owned<XCTSourceCodeContext>>,
    error: Option<Owned<NSError>>,
}

#[class(extends = Object, state = Shared<Issue>)]
pub struct XCTIssue;

#[class(extends = XCTIssue)]
pub struct XCTMutableIssue;

impl XCTIssue {
    pub fn new(kind: isize, message: &str, place: Place) -> Owned<Self> {
        let location = XCTSourceCodeLocation::create(Shared::new(place));
        let context = Some(XCTSourceCodeContext::create(Shared::new(Some(location))));
        Self::create(Shared::new(Issue {
            kind,
            compact: Some(NSString::from_str(message)),
            context,
            ..Issue::default()
        }))
    }

    /// From the arguments of `-recordFailureWithDescription:inFile:atLine:expected:`.
    pub fn from_failure(
        text: Option<&NSString>,
        file: Option<&NSString>,
        line: usize,
        is_expected: bool,
    ) -> Owned<Self> {
        let kind = if is_expected { kind::ASSERTION_FAILURE } else { kind::UNCAUGHT_EXCEPTION };
        let [text, file] =
            [text, file].map(|string| string.map(NSString::to_string).unwrap_or_default());
        Self::new(kind, &text, Place(file, line as isize))
    }

    pub fn is_unexpected(&self) -> bool {
        matches!(self.kind(), kind::UNCAUGHT_EXCEPTION | kind::THROWN_ERROR)
    }

    pub fn message(&self) -> String {
        describe(self.compact_description().as_deref().map(|text| &**text)).to_string()
    }

    pub fn place(&self) -> Place {
        self.context()
            .location()
            .map(|location| location.state().peek(Clone::clone))
            .unwrap_or_default()
    }

    fn copy_as(&self, class: Class) -> Owned<Self> {
        let copy = alloc::<Self>(class);
        copy.state().replace(self.state().peek(Clone::clone));
        copy
    }
}

#[methods(adopts(NSCopying, NSMutableCopying))]
impl XCTIssue {
    #[sel(
        "initWithType:compactDescription:detailedDescription:sourceCodeContext:associatedError:attachments:"
    )]
    fn init_in_full(
        this: Owned<Self>,
        kind: isize,
        compact: Option<&NSString>,
        detailed: Option<&NSString>,
        context: Option<&XCTSourceCodeContext>,
        error: Option<&NSError>,
        _: Option<&NSArray>,
    ) -> Owned<Self> {
        let (compact, detailed) = (compact.map(NSString::copied), detailed.map(NSString::copied));
        this.state().replace(Issue {
            kind,
            compact,
            detailed,
            context: context.map(ObjectType::retain),
            error: error.map(ObjectType::retain),
        });
        this
    }

    #[sel("initWithType:compactDescription:")]
    fn init_with_type(this: Owned<Self>, kind: isize, compact: Option<&NSString>) -> Owned<Self> {
        Self::init_in_full(this, kind, compact, None, None, None, None)
    }

    #[sel("type")]
    pub fn kind(&self) -> isize {
        self.state().peek(|issue| issue.kind)
    }

    #[sel("compactDescription")]
    #[sel("description")]
    fn compact_description(&self) -> Option<Owned<NSString>> {
        self.state().peek(|issue| issue.compact.clone())
    }

    #[sel("detailedDescription")]
    fn detailed_description(&self) -> Option<Owned<NSString>> {
        self.state().peek(|issue| issue.detailed.clone())
    }

    #[sel("sourceCodeContext")]
    fn context(&self) -> Owned<XCTSourceCodeContext> {
        self.state()
            .peek(|issue| issue.context.clone())
            .unwrap_or_else(|| XCTSourceCodeContext::create(Shared::default()))
    }

    #[sel("associatedError")]
    fn error(&self) -> Option<Owned<NSError>> {
        self.state().peek(|issue| issue.error.clone())
    }

    #[sel("copyWithZone:")]
    fn copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.copy_as(Self::CLASS)
    }

    #[sel("mutableCopyWithZone:")]
    fn mutable_copy_with_zone(&self, _: Zone) -> Owned<Self> {
        self.copy_as(XCTMutableIssue::CLASS)
    }
}

impl XCTMutableIssue {
    fn change(&self, change: impl FnOnce(&mut Issue)) {
        let mut issue = self.state().peek(Clone::clone);
        change(&mut issue);
        self.state().replace(issue);
    }
}

#[methods]
impl XCTMutableIssue {
    #[sel("setType:")]
    fn set_kind(&self, kind: isize) {
        self.change(|issue| issue.kind = kind);
    }

    #[sel("setCompactDescription:")]
    fn set_compact(&self, text: &NSString) {
        self.change(|issue| issue.compact = Some(text.copied()));
    }

    #[sel("setDetailedDescription:")]
    fn set_detailed(&self, text: Option<&NSString>) {
        self.change(|issue| issue.detailed = text.map(NSString::copied));
    }

    #[sel("setSourceCodeContext:")]
    fn set_context(&self, context: &XCTSourceCodeContext) {
        self.change(|issue| issue.context = Some(context.retain()));
    }

    #[sel("setAssociatedError:")]
    fn set_error(&self, error: Option<&NSError>) {
        self.change(|issue| issue.error = error.map(ObjectType::retain));
    }
}
