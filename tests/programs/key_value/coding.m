// Expected values: Apple's Key-Value Coding Programming Guide, and exception texts known from Macs.

#import <Foundation/Foundation.h>

#include "check.h"

typedef struct {
    double x, y, z;
} Vector;

@interface Account : NSObject {
  @public
    int _hidden;
    BOOL _isOpen;
    NSRange span;
    __weak id _friend;
    NSMutableArray *_items;
}
@property (copy) NSString *name;
@property Account *parent;
@property short small;
@property unsigned long long large;
@property float ratio;
@property double balance;
@property bool flag;
@property (getter=isFrozen) BOOL frozen;
@property Vector position;
@property SEL action;
@end

@implementation Account
- (NSUInteger)countOfSquares {
    return 3;
}
- (id)objectInSquaresAtIndex:(NSUInteger)index {
    return @(index * index);
}
- (BOOL)validateName:(id *)value error:(NSError **)error {
    *value = [*value uppercaseString];
    return [*value length] > 0;
}
@end

@interface Lenient : NSObject {
    int _secret;
}
@property int count;
@property NSMutableDictionary *extras;
@end

@implementation Lenient
+ (BOOL)accessInstanceVariablesDirectly {
    return NO;
}
- (id)valueForUndefinedKey:(NSString *)key {
    return self.extras[key];
}
- (void)setValue:(id)value forUndefinedKey:(NSString *)key {
    self.extras = [@{key : value} mutableCopy];
}
- (void)setNilValueForKey:(NSString *)key {
    self.count = -1;
}
@end

static Account *account(NSString *name, double balance) {
    Account *made = [Account new];
    made.name = name;
    made.balance = balance;
    return made;
}

static void scalars_are_boxed_and_unboxed(void) {
    Account *made = [Account new];
    NSDictionary *values = @{
        @"small" : @-300,
        @"large" : @(ULLONG_MAX),
        @"ratio" : @0.5,
        @"balance" : @1e100,
        @"flag" : @YES,
        @"frozen" : @YES
    };
    [made setValuesForKeysWithDictionary:values];
    CHECK(made.small == -300 && made.large == ULLONG_MAX && made.ratio == 0.5 && made.flag && made.frozen);
    CHECK_OBJECTS([made dictionaryWithValuesForKeys:values.allKeys], values);

    [made setValue:@"42" forKey:@"small"];
    CHECK_EQUAL(made.small, 42);
    CHECK_THROWS(NSInvalidArgumentException, [made setValue:nil forKey:@"small"]);
}

static void structs_are_values(void) {
    Account *made = [Account new];
    Vector vector = {1, 2, 3};
    [made setValue:[NSValue valueWithBytes:&vector objCType:@encode(Vector)] forKey:@"position"];
    CHECK_EQUAL(made.position.z, 3.0);
    CHECK_STRING([[made valueForKey:@"position"] objCType], @encode(Vector));

    NSValue *range = [NSValue valueWithRange:NSMakeRange(4, 5)];
    [made setValue:range forKey:@"span"];
    CHECK_OBJECTS([made valueForKey:@"span"], range);
    CHECK_THROWS(NSInvalidArgumentException, [made setValue:range forKey:@"position"]);
}

static void ivars_are_found_by_four_names_and_keep_their_ownership(void) {
    Account *made = [Account new];
    [made setValue:@7 forKey:@"hidden"];
    [made setValue:@YES forKey:@"open"];
    CHECK(made->_hidden == 7 && made->_isOpen);
    @autoreleasepool {
        id other = [NSObject new];
        [made setValue:other forKey:@"friend"];
        CHECK_EQUAL([made valueForKey:@"friend"], other);
    }
    CHECK(![made valueForKey:@"friend"]);
}

static void unknown_keys_raise_or_go_to_the_subclass(void) {
    CHECK_THROWS(NSUndefinedKeyException, [[Account new] valueForKey:@"nothing"]);
    CHECK_THROWS(NSUndefinedKeyException, [[Account new] setValue:@1 forKey:@""]);
    CHECK_THROWS(NSUndefinedKeyException, [[Account new] valueForKey:@"action"]);
    Lenient *lenient = [Lenient new];
    [lenient setValue:@5 forKey:@"secret"];
    CHECK_OBJECTS(lenient.extras, @{@"secret" : @5});
    [lenient setValue:nil forKey:@"count"];
    CHECK_EQUAL(lenient.count, -1);
}

static void paths_pass_through_objects_and_dictionaries(void) {
    Account *child = account(@"child", 1);
    CHECK(![child valueForKeyPath:@"parent.name.length"]);
    child.parent = account(@"parent", 2);
    [child setValue:@"母" forKeyPath:@"parent.name"];
    CHECK_OBJECTS([@{@"a" : child} valueForKeyPath:@"a.parent.name"], @"母");
    CHECK_OBJECTS([child valueForKey:@"squares"], @[ @0, @1, @4 ]);

    id name = @"x";
    CHECK([child validateValue:&name forKeyPath:@"parent.name" error:NULL]);
    CHECK_OBJECTS(name, @"X");
}

static void collections_map_and_reduce(void) {
    NSArray *all = @[ account(@"b", 0.1), account(nil, 0.2), account(@"b", 3) ];
    CHECK_OBJECTS([all valueForKey:@"name"], @[ @"b", NSNull.null, @"b" ]);
    CHECK_OBJECTS([all valueForKeyPath:@"@count"], @3);
    CHECK_OBJECTS([[all valueForKeyPath:@"@sum.balance"] stringValue], @"3.3");
    CHECK_OBJECTS([[all valueForKeyPath:@"@avg.balance"] stringValue], @"1.1");
    CHECK_OBJECTS([all valueForKeyPath:@"@max.balance"], @3);
    CHECK_OBJECTS([all valueForKeyPath:@"@min.balance"], @0.1);
    CHECK_OBJECTS([all valueForKeyPath:@"@distinctUnionOfObjects.name"], @[ @"b" ]);
    CHECK_OBJECTS([(@[ all, all ]) valueForKeyPath:@"@unionOfArrays.name"],
                  @[ @"b", NSNull.null, @"b", @"b", NSNull.null, @"b" ]);
    CHECK_OBJECTS([(@{@"n" : @[ @1, @2 ]}) valueForKeyPath:@"n.@sum.self"], @3);
    CHECK_OBJECTS([[NSSet setWithArray:all] valueForKey:@"name"], [NSSet setWithObject:@"b"]);
    CHECK_THROWS(NSInvalidArgumentException, [all valueForKeyPath:@"@median.balance"]);
}

static void a_mutable_proxy_edits_the_ivar(void) {
    Account *made = [Account new];
    NSMutableArray *proxy = [made mutableArrayValueForKey:@"items"];
    [proxy addObjectsFromArray:@[ @1, @2, @3 ]];
    [proxy removeObject:@2];
    proxy[0] = @9;
    CHECK_OBJECTS(made->_items, @[ @9, @3 ]);
}

static void an_ordered_set_proxy_keeps_members_unique(void) {
    NSMutableDictionary *owner = [NSMutableDictionary dictionary];
    NSMutableOrderedSet *proxy = [@{@"owner" : owner} mutableOrderedSetValueForKeyPath:@"owner.tags"];
    [proxy addObjectsFromArray:@[ @"a", @"b", @"a", @"c" ]];
    [proxy removeObject:@"b"];
    CHECK_OBJECTS(owner[@"tags"], [NSOrderedSet orderedSetWithArray:@[ @"a", @"c" ]]);
}

int main(void) {
    @autoreleasepool {
        scalars_are_boxed_and_unboxed();
        structs_are_values();
        ivars_are_found_by_four_names_and_keep_their_ownership();
        unknown_keys_raise_or_go_to_the_subclass();
        paths_pass_through_objects_and_dictionaries();
        collections_map_and_reduce();
        a_mutable_proxy_edits_the_ivar();
        an_ordered_set_proxy_keeps_members_unique();
    }
}
