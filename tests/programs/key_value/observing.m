// Expected values: Apple's Key-Value Observing Programming Guide, and class names known from Macs.

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

typedef struct {
    double sides[4];
} Box;

@interface Person : NSObject {
    int _quiet;
}
@property (copy) NSString *first, *last;
@property (readonly) NSString *full;
@property Person *partner;
@property (nonatomic) int age, manual;
@property double height;
@property Box box;
@property NSArray *pets;
@property NSMutableSet *tags;
@property (readonly) NSMutableArray *songs;
@end

@implementation Person
- (NSString *)full {
    return [NSString stringWithFormat:@"%@ %@", self.first, self.last];
}
+ (NSSet *)keyPathsForValuesAffectingFull {
    return [NSSet setWithObjects:@"first", @"last", nil];
}
+ (BOOL)automaticallyNotifiesObserversOfManual {
    return NO;
}
- (void)setAge:(int)age {
    NSParameterAssert(age >= 0);
    _age = age;
}
- (void)insertObject:(id)song inSongsAtIndex:(NSUInteger)index {
    [(_songs = _songs ?: [NSMutableArray array]) insertObject:song atIndex:index];
}
- (void)removeObjectFromSongsAtIndex:(NSUInteger)index {
    [_songs removeObjectAtIndex:index];
}
@end

@interface Recorder : NSObject
@property NSMutableArray *changes;
@property void *context;
@end

@implementation Recorder
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    [self.changes addObject:change];
    self.context = context;
}
@end

static const NSKeyValueObservingOptions Both = NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld;

static Recorder *observe(id object, NSString *path, NSKeyValueObservingOptions options) {
    Recorder *recorder = [Recorder new];
    recorder.changes = [NSMutableArray array];
    [object addObserver:recorder forKeyPath:path options:options context:NULL];
    return recorder;
}

static NSDictionary *setting(id old, id new) {
    return @{@"kind" : @1, @"old" : old, @"new" : new};
}

static void the_isa_is_swizzled_while_observed(void) {
    Person *person = [Person new];
    Recorder *recorder = observe(person, @"age", Both);
    CHECK_STRING(object_getClassName(person), "NSKVONotifying_Person");
    CHECK_EQUAL([person class], [Person class]);
    person.age = 3;
    [person removeObserver:recorder forKeyPath:@"age"];
    person.age = 4;
    CHECK_OBJECTS(recorder.changes, @[ setting(@0, @3) ]);
    CHECK_STRING(object_getClassName(person), "Person");
    CHECK_THROWS(NSRangeException, [person removeObserver:recorder forKeyPath:@"age"]);
}

static void every_kind_of_setter_notifies(void) {
    Person *person = [Person new];
    Recorder *height = observe(person, @"height", Both), *box = observe(person, @"box", Both);
    Recorder *quiet = observe(person, @"quiet", Both), *manual = observe(person, @"manual", Both);
    person.height = 1.5;
    person.box = (Box){{1, 2, 3, 4}};
    [person setValue:@8 forKey:@"quiet"];
    person.manual = 1;
    [person willChangeValueForKey:@"manual"];
    person.manual = 2;
    [person didChangeValueForKey:@"manual"];

    Box seen;
    [box.changes[0][@"new"] getValue:&seen];
    CHECK(seen.sides[3] == 4 && person.box.sides[0] == 1);
    CHECK_OBJECTS(height.changes, @[ setting(@0, @1.5) ]);
    CHECK_OBJECTS(quiet.changes, @[ setting(@0, @8) ]);
    CHECK_OBJECTS(manual.changes, @[ setting(@1, @2) ]);
}

static void options_choose_what_is_told(void) {
    Person *person = [Person new];
    Recorder *recorder =
        observe(person, @"first", NSKeyValueObservingOptionInitial | NSKeyValueObservingOptionPrior | Both);
    person.first = @"A";
    CHECK_OBJECTS(recorder.changes, @[
        @{@"kind" : @1,
          @"new" : NSNull.null},
        @{@"kind" : @1,
          @"old" : NSNull.null,
          @"notificationIsPrior" : @YES},
        setting(NSNull.null, @"A")
    ]);

    Recorder *bare = observe(person, @"last", 0);
    [person addObserver:bare forKeyPath:@"last" options:0 context:&bare];
    [person removeObserver:bare forKeyPath:@"last" context:NULL];
    person.last = @"B";
    CHECK_OBJECTS(bare.changes, @[ @{@"kind" : @1} ]);
    CHECK_EQUAL(bare.context, (void *)&bare);
}

static void nested_and_dependent_paths_follow_their_objects(void) {
    Person *person = [Person new], *early = [Person new], *late = [Person new];
    early.first = early.last = @"e";
    late.first = late.last = @"l";
    person.partner = early;
    Recorder *recorder = observe(person, @"partner.full", Both);
    early.first = @"E";
    person.partner = late;
    early.last = @"unheard";
    late.last = @"L";
    CHECK_OBJECTS(recorder.changes,
                  @[ setting(@"e e", @"E e"), setting(@"E e", @"l l"), setting(@"l l", @"l L") ]);
    CHECK_STRING(object_getClassName(early), "Person");
}

static void to_many_changes_say_what_came_and_went(void) {
    Person *person = [Person new];
    NSIndexSet *zero = [NSIndexSet indexSetWithIndex:0];
    for (NSString *key in @[ @"pets", @"songs" ]) {
        Recorder *recorder = observe(person, key, Both);
        [[person mutableArrayValueForKey:key] addObject:@"x"];
        [[person mutableArrayValueForKey:key] removeLastObject];
        CHECK_OBJECTS(recorder.changes, @[
            @{@"kind" : @2,
              @"indexes" : zero,
              @"new" : @[ @"x" ]},
            @{@"kind" : @3,
              @"indexes" : zero,
              @"old" : @[ @"x" ]}
        ]);
    }
    Recorder *tags = observe(person, @"tags", Both);
    [[person mutableSetValueForKey:@"tags"] addObject:@"t"];
    CHECK_OBJECTS(tags.changes, @[ @{@"kind" : @2, @"new" : [NSSet setWithObject:@"t"]} ]);
    CHECK_THROWS(NSInvalidArgumentException, observe(@[], @"count", 0));
}

static void a_dictionary_notifies_once_for_each_change(void) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    Recorder *recorder = observe(dictionary, @"a", Both);
    dictionary[@"a"] = @1;
    dictionary[@"b"] = @1;
    [dictionary setValue:nil forKey:@"a"];
    CHECK_OBJECTS(recorder.changes, @[ setting(NSNull.null, @1), setting(@1, NSNull.null) ]);
}

static void a_setter_that_throws_leaves_observing_intact(void) {
    Person *person = [Person new];
    Recorder *recorder = observe(person, @"age", Both);
    CHECK_THROWS(NSInternalInconsistencyException, person.age = -1);
    person.age = 1;
    CHECK_OBJECTS(recorder.changes, @[ setting(@0, @1) ]);
}

static void either_party_may_go_first(void) {
    Person *survivor = [Person new];
    __weak Person *gone;
    Recorder *recorder;
    @autoreleasepool {
        observe(survivor, @"age", Both);
        Person *person = [Person new];
        person.partner = survivor;
        recorder = observe(person, @"partner.age", Both);
        gone = person;
    }
    survivor.age = 1;
    CHECK(!gone && recorder.changes.count == 0);
}

@interface Disguised : NSObject
@property int number;
@end

@implementation Disguised
- (Class)class {
    return NSObject.class;
}
@end

static void an_observed_object_gives_its_true_class(void) {
    // OCMock's tests, which pass on a Mac, expect this.
    Disguised *object = [Disguised new];
    NSObject *observer = [NSObject new];
    [object addObserver:observer forKeyPath:@"number" options:0 context:NULL];
    CHECK(object.class == Disguised.class);
    [object removeObserver:observer forKeyPath:@"number"];
    CHECK(object.class == NSObject.class);
}

int main(void) {
    @autoreleasepool {
        the_isa_is_swizzled_while_observed();
        every_kind_of_setter_notifies();
        options_choose_what_is_told();
        nested_and_dependent_paths_follow_their_objects();
        to_many_changes_say_what_came_and_went();
        a_dictionary_notifies_once_for_each_change();
        a_setter_that_throws_leaves_observing_intact();
        either_party_may_go_first();
        an_observed_object_gives_its_true_class();
    }
}
