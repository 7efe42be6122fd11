// Keyed archives. The keys expected in them are those of archives that were written on a Mac, which
// swift-corelibs-foundation keeps for its tests.

#import <Foundation/Foundation.h>

#include "check.h"

@interface Node : NSObject <NSSecureCoding>
@property NSString *name;
@property NSArray<Node *> *children;
@property (weak) Node *parent;
@end

@implementation Node
+ (BOOL)supportsSecureCoding {
    return YES;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:_name forKey:@"$class"];
    [coder encodeObject:_children forKey:@"children"];
    [coder encodeConditionalObject:_parent forKey:@"parent"];
}

- (instancetype)initWithCoder:(NSCoder *)coder {
    _name = [coder decodeObjectOfClass:[NSString class] forKey:@"$class"];
    _children = [coder decodeArrayOfObjectsOfClass:[Node class] forKey:@"children"];
    _parent = [coder decodeObjectOfClass:[Node class] forKey:@"parent"];
    return self;
}
@end

static Node *node(NSString *name, NSArray<Node *> *children) {
    Node *node = [Node new];
    node.name = name;
    node.children = children;
    [children setValue:node forKey:@"parent"];
    return node;
}

static NSData *archive(id object) {
    return [NSKeyedArchiver archivedDataWithRootObject:object requiringSecureCoding:YES error:NULL];
}

static id throughArchive(id object) {
    return [NSKeyedUnarchiver unarchiveObjectWithData:archive(object)];
}

static NSArray *samples(void) {
    NSMutableIndexSet *indices = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(3, 200)];
    [indices addIndex:NSNotFound - 1];
    return @[
        @"$null",
        @"中文 that is too long for a tag",
        [@"text" mutableCopy],
        @YES,
        @-7,
        @0.1,
        @(UINT64_MAX),
        [NSNull null],
        [NSData dataWithBytes:"a" length:1],
        [NSMutableData dataWithLength:3],
        [NSDate date],
        [NSUUID UUID],
        [NSDecimalNumber decimalNumberWithString:@"-12345678901234567890.5"],
        [NSURL URLWithString:@"b" relativeToURL:[NSURL URLWithString:@"https://example.com/a/"]],
        [NSValue valueWithRange:NSMakeRange(1, NSNotFound)],
        [NSValue valueWithRect:NSMakeRect(0.1, 2, 3, 4)],
        [NSValue valueWithBytes:(short[]){1, -2, 3} objCType:@encode(short[3])],
        @[],
        [@[ @1 ] mutableCopy],
        @{@1 : @[ @"a" ]},
        [@{@"k" : @2} mutableCopy],
        [NSSet setWithObjects:@1, @2, nil],
        [NSMutableSet setWithObject:@1],
        [NSCountedSet setWithArray:@[ @1, @1, @2 ]],
        [NSMutableOrderedSet orderedSetWithArray:@[ @2, @1 ]],
        indices,
        [NSIndexSet indexSetWithIndex:4],
        [NSIndexPath indexPathWithIndexes:(NSUInteger[]){1, 300} length:2],
        [NSTimeZone timeZoneWithName:@"Asia/Tokyo"],
        [NSLocale localeWithLocaleIdentifier:@"de_CH"],
        [NSError errorWithDomain:@"d" code:-3 userInfo:@{
            @"k" : @[ @1 ]
        }],
        [NSRegularExpression regularExpressionWithPattern:@"a+" options:1 error:NULL]
    ];
}

static void foundationObjectsComeBackEqual(void) {
    for (id sample in samples()) {
        id decoded = [NSKeyedUnarchiver
            unarchivedObjectOfClasses:[NSSet setWithObjects:[sample classForCoder], [NSArray class], nil]
                             fromData:archive(sample)
                                error:NULL];
        CHECK_OBJECTS(decoded, sample);
        CHECK_EQUAL([decoded classForCoder], [sample classForCoder]);
    }
}

static void graphsKeepTheirShape(void) {
    Node *leaf = node(@"leaf", nil), *root = node(@"root", @[ leaf, leaf ]);
    Node *decoded = [NSKeyedUnarchiver unarchivedObjectOfClass:[Node class] fromData:archive(root)
                                                         error:NULL];
    CHECK_OBJECTS(decoded.children[0].name, @"leaf");
    CHECK(decoded.children[0] == decoded.children[1] && decoded.children[0].parent == decoded);
    CHECK([throughArchive(leaf) parent] == nil);

    NSMutableArray *ring = [NSMutableArray array];
    [ring addObjectsFromArray:@[ ring ]];
    NSMutableArray *copy = throughArchive(ring);
    CHECK(copy[0] == copy);
    [ring removeAllObjects];
    [copy removeAllObjects];
}

static void hasAMacsFormat(void) {
    NSDictionary *list = [NSPropertyListSerialization propertyListWithData:archive(@[ @"a" ]) options:0
                                                                    format:NULL
                                                                     error:NULL];
    CHECK_OBJECTS(list[@"$archiver"], @"NSKeyedArchiver");
    CHECK_OBJECTS(list[@"$version"], @100000);
    CHECK_OBJECTS([list[@"$top"] allKeys], @[ @"root" ]);
    NSArray *objects = list[@"$objects"];
    CHECK_OBJECTS(objects[0], @"$null");
    CHECK_EQUAL([objects[1][@"NS.objects"] count], 1);
    CHECK_OBJECTS(objects[2], @"a");
    CHECK_OBJECTS(objects[3], (@{@"$classname" : @"NSArray", @"$classes" : @[ @"NSArray", @"NSObject" ]}));
}

static void codesPlainValues(void) {
    NSKeyedArchiver *archiver = [[NSKeyedArchiver alloc] initRequiringSecureCoding:NO];
    archiver.outputFormat = NSPropertyListXMLFormat_v1_0;
    [archiver setClassName:@"Renamed" forClass:[Node class]];
    [archiver encodeInt64:1LL << 40 forKey:@"large"];
    [archiver encodeFloat:0.5 forKey:@"half"];
    [archiver encodeObject:node(@"first", nil)];
    [archiver encodeValuesOfObjCTypes:"c:", &(signed char){-3}, &(SEL) { @selector(name) }];
    [archiver encodeBytes:"abc" length:3];
    NSData *data = archiver.encodedData;
    CHECK_THROWS(NSInvalidArchiveOperationException, [archiver encodeBool:YES forKey:@"late"]);

    NSKeyedUnarchiver *unarchiver = [[NSKeyedUnarchiver alloc] initForReadingWithData:data];
    [unarchiver setClass:[Node class] forClassName:@"Renamed"];
    CHECK_EQUAL([unarchiver decodeIntegerForKey:@"large"], 1LL << 40);
    CHECK_THROWS(NSRangeException, [unarchiver decodeIntForKey:@"large"]);
    CHECK([unarchiver decodeDoubleForKey:@"half"] == 0.5 && ![unarchiver containsValueForKey:@"none"]);
    CHECK_OBJECTS([[unarchiver decodeObject] name], @"first");
    signed char small;
    SEL selector;
    [unarchiver decodeValuesOfObjCTypes:"c:", &small, &selector];
    CHECK(small == -3 && selector == @selector(name));
    NSUInteger length;
    CHECK(memcmp([unarchiver decodeBytesWithReturnedLength:&length], "abc", 3) == 0 && length == 3);
    CHECK_THROWS(NSInvalidUnarchiveOperationException,
                 [[[NSKeyedUnarchiver alloc] initForReadingWithData:data] decodeObject]);
}

static NSInteger errorInReading(NSData *data, Class allowed) {
    NSError *error;
    CHECK(![NSKeyedUnarchiver unarchivedObjectOfClass:allowed fromData:data error:&error]);
    return error.code;
}

static void refusesWhatIsNotAllowed(void) {
    CHECK_EQUAL(errorInReading(archive(@[ node(@"a", nil) ]), [NSArray class]), NSCoderReadCorruptError);
    CHECK_EQUAL(errorInReading(archive(@"text"), [NSNumber class]), NSCoderReadCorruptError);
    CHECK_EQUAL(errorInReading([NSData data], [NSArray class]), NSCoderReadCorruptError);
    NSValueTransformer *transformer =
        [NSValueTransformer valueTransformerForName:NSSecureUnarchiveFromDataTransformerName];
    CHECK_OBJECTS([transformer transformedValue:[transformer reverseTransformedValue:@[ @1 ]]], @[ @1 ]);
    CHECK_THROWS(NSInvalidArgumentException, [transformer transformedValue:archive(node(@"a", nil))]);
    NSError *error;
    CHECK(![NSKeyedArchiver archivedDataWithRootObject:@[ [NSObject new] ] requiringSecureCoding:YES
                                                 error:&error]);
    CHECK_EQUAL(error.code, NSCoderInvalidValueError);

    id deep = @[];
    for (int depth = 0; depth < 3990; depth++) {
        deep = @[ deep ];
    }
    CHECK(throughArchive(deep));
    for (int depth = 0; depth < 10; depth++) {
        deep = @[ deep ];
    }
    CHECK(!archive(deep));
}

static void survivesDamage(void) {
    NSData *whole = archive([samples() arrayByAddingObject:node(@"root", @[ node(@"leaf", nil) ])]);
    srandom(1);
    for (int round = 0; round < 3000; round++) {
        @autoreleasepool {
            NSMutableData *data = [whole mutableCopy];
            ((char *)data.mutableBytes)[random() % data.length] ^= 1 << random() % 8;
            NSError *error;
            CHECK([NSKeyedUnarchiver unarchiveTopLevelObjectWithData:data error:&error] || error);
        }
    }
}

int main(void) {
    @autoreleasepool {
        foundationObjectsComeBackEqual();
        graphsKeepTheirShape();
        hasAMacsFormat();
        codesPlainValues();
        refusesWhatIsNotAllowed();
        survivesDamage();
    }
}
