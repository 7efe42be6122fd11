// Protocols, compiled and made at run time.

#import <objc/NSObject.h>
#import <objc/objc-internal.h>
#import "child.h"
#import "events.h"

@protocol Readable
- (NSString *)read;
@property int position;
@end

@protocol Stream <Readable>
- (void)close;
+ (id)open;
@property (class, readonly) int limit;
@optional
- (void)flush:(void (^)(int))done;
@end

@interface File : NSObject <Stream>
@end

#pragma clang diagnostic ignored "-Wprotocol"
#pragma clang diagnostic ignored "-Wobjc-property-implementation"
#pragma clang diagnostic ignored "-Wobjc-protocol-property-synthesis"
@implementation File
@end

@interface Log : File
@end
@implementation Log
@end

static void noteMethods(Protocol *protocol, BOOL isRequired, BOOL isInstance) {
    unsigned count;
    struct objc_method_description *methods =
        protocol_copyMethodDescriptionList(protocol, isRequired, isInstance, &count);
    for (unsigned i = 0; i < count; i++) {
        note("%s", sel_getName(methods[i].name));
    }
    free(methods);
}

static void checkIdentity(void) {
    Protocol *stream = objc_getProtocol("Stream");
    CHECK(stream == @protocol(Stream) && protocol_isEqual(stream, @protocol(Stream)));
    CHECK(!protocol_isEqual(stream, @protocol(Readable)) && !objc_getProtocol("Missing"));
    CHECK_STRING(protocol_getName(stream), "Stream");
    CHECK_STRING(object_getClassName(stream), "Protocol");
    CHECK([(id)stream isEqual:@protocol(Stream)] && [(id)stream isKindOfClass:[NSObject class]]);

    unsigned count, found = 0;
    Protocol *__unsafe_unretained *all = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++) {
        found += all[i] == stream;
    }
    CHECK_EQUAL(found, 1);
    free(all);
}

static void checkConformance(void) {
    CHECK(protocol_conformsToProtocol(@protocol(Stream), @protocol(Readable)));
    CHECK(!protocol_conformsToProtocol(@protocol(Readable), @protocol(Stream)));
    CHECK(class_conformsToProtocol([File class], @protocol(Readable)));
    CHECK(!class_conformsToProtocol([Log class], @protocol(Readable)));
    CHECK([Log conformsToProtocol:@protocol(Readable)]);
    CHECK(!class_addProtocol([File class], @protocol(Readable)));
    CHECK(class_addProtocol([Log class], @protocol(Readable)));

    unsigned count;
    Protocol *__unsafe_unretained *list = class_copyProtocolList([Log class], &count);
    CHECK(count == 1 && list[0] == @protocol(Readable) && !list[1]);
    free(list);
    list = protocol_copyProtocolList(@protocol(Stream), &count);
    CHECK(count == 1 && list[0] == @protocol(Readable) && !list[1]);
    free(list);
}

static void checkMethods(void) {
    Protocol *stream = @protocol(Stream);
    noteMethods(stream, YES, YES);
    noteMethods(stream, NO, YES);
    noteMethods(stream, NO, NO);
    CHECK_EVENTS("close flush:");
    CHECK_EQUAL(protocol_getMethodDescription(stream, @selector(open), YES, NO).name, @selector(open));
    CHECK_STRING(protocol_getMethodDescription(stream, @selector(read), YES, YES).types, "@16@0:8");
    CHECK_EQUAL(protocol_getMethodDescription(stream, @selector(read), NO, YES).name, NULL);
    CHECK_STRING(_protocol_getMethodTypeEncoding(stream, @selector(read), YES, YES), "@\"NSString\"16@0:8");
    CHECK_STRING(_protocol_getMethodTypeEncoding(stream, @selector(flush:), NO, YES), "v24@0:8@?<v@?i>16");
}

static void checkProperties(void) {
    CHECK(protocol_getProperty(@protocol(Stream), "position", YES, YES));
    CHECK(protocol_getProperty(@protocol(Stream), "limit", YES, NO));
    CHECK(!protocol_getProperty(@protocol(Stream), "limit", YES, YES));
    unsigned count;
    CHECK(!protocol_copyPropertyList(@protocol(Stream), &count) && count == 0);
    CHECK(!protocol_copyPropertyList2(@protocol(Readable), &count, NO, YES));
    objc_property_t *list = protocol_copyPropertyList2(@protocol(Stream), &count, YES, NO);
    CHECK(count == 1 && strcmp(property_getName(list[0]), "limit") == 0);
    free(list);
}

static void checkMadeAtRunTime(void) {
    CHECK_EQUAL(objc_allocateProtocol("Stream"), nil);
    Protocol *made = objc_allocateProtocol("Made");
    objc_property_attribute_t type = {"T", "i"};
    protocol_addProtocol(made, @protocol(Stream));
    protocol_addMethodDescription(made, @selector(hash), "Q@:", NO, NO);
    protocol_addProperty(made, "kept", &type, 1, YES, YES);
    protocol_addProperty(made, "dropped", &type, 1, NO, YES);
    CHECK_EQUAL(objc_getProtocol("Made"), nil);
    objc_registerProtocol(made);

    CHECK_EQUAL(objc_getProtocol("Made"), made);
    CHECK(protocol_conformsToProtocol(made, @protocol(Readable)));
    CHECK_STRING(protocol_getMethodDescription(made, @selector(hash), NO, NO).types, "Q@:");
    CHECK_STRING(property_getAttributes(protocol_getProperty(made, "kept", YES, YES)), "Ti");
    CHECK(!protocol_getProperty(made, "dropped", NO, YES) &&
          !protocol_getProperty(made, "dropped", YES, YES));
    CHECK_SAYS("protocol 'Made' is not under construction",
               protocol_addMethodDescription(made, @selector(read), "@@:", YES, YES));
}

// An older compiler's protocol ends sooner, and what follows it in memory is not part of it.
static void checkShortProtocol(void) {
    enum {
        SizeWord = 8,
        OldSize = 72
    };
    uintptr_t words[12];
    memcpy(words, (__bridge void *)@protocol(Stream), sizeof words);
    words[SizeWord] = OldSize;
    Protocol *old = (__bridge Protocol *)(void *)words;
    CHECK(!protocol_copyPropertyList2(old, NULL, YES, NO));
    CHECK(!_protocol_getMethodTypeEncoding(old, @selector(close), YES, YES));
}

int main(void) {
    checkIdentity();
    checkConformance();
    checkMethods();
    checkProperties();
    checkMadeAtRunTime();
    checkShortProtocol();
}
