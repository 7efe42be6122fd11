// Declared properties and their attributes.

#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "events.h"

@interface Base : NSObject
@property (nonatomic, copy) NSString *name;
@property (readonly, getter=isOpen) BOOL open;
@property (weak) id delegate;
@end
@implementation Base
@dynamic delegate;
@end

@interface Derived : Base
@end
@implementation Derived
@end

static const char *attributesOf(Class cls, const char *name) {
    return property_getAttributes(class_getProperty(cls, name));
}

static void checkList(void) {
    unsigned count;
    objc_property_t *properties = class_copyPropertyList([Base class], &count);
    for (unsigned i = 0; i < count; i++) {
        note("%s=%s", property_getName(properties[i]), property_getAttributes(properties[i]));
    }
    CHECK_EVENTS("name=T@\"NSString\",C,N,V_name open=Tc,R,GisOpen,V_open delegate=T@,W,D");
    CHECK_EQUAL(properties[count], NULL);
    CHECK_EQUAL(class_getProperty([Derived class], "name"), properties[0]);
    free(properties);
    CHECK(!class_copyPropertyList([Derived class], &count) && count == 0);
}

static void checkAttributes(void) {
    objc_property_t name = class_getProperty([Base class], "name");
    unsigned count;
    objc_property_attribute_t *attributes = property_copyAttributeList(name, &count);
    for (unsigned i = 0; i < count; i++) {
        note("%s:%s", attributes[i].name, attributes[i].value);
        char *value = property_copyAttributeValue(name, attributes[i].name);
        CHECK_STRING(value, attributes[i].value);
        free(value);
    }
    CHECK_EVENTS("T:@\"NSString\" C: N: V:_name");
    free(attributes);
    CHECK_STRING(property_copyAttributeValue(name, "R"), NULL);
}

static void checkAddAndReplace(void) {
    objc_property_attribute_t attributes[] = {{"T", "i"}, {"Long", "value"}, {"Skipped", NULL}, {"N", ""}};
    CHECK(class_addProperty([Derived class], "added", attributes, 4));
    CHECK(!class_addProperty([Derived class], "added", attributes, 1));
    CHECK(!class_addProperty([Derived class], "name", attributes, 1));
    CHECK_STRING(attributesOf([Derived class], "added"), "Ti,\"Long\"value,N");
    char *value = property_copyAttributeValue(class_getProperty([Derived class], "added"), "Long");
    CHECK_STRING(value, "value");
    free(value);
    objc_property_attribute_t *list =
        property_copyAttributeList(class_getProperty([Derived class], "added"), NULL);
    CHECK_STRING(list[1].name, "Long");
    CHECK_STRING(list[1].value, "value");
    free(list);

    class_replaceProperty([Derived class], "added", attributes, 1);
    CHECK_STRING(attributesOf([Derived class], "added"), "Ti");
    class_replaceProperty([Base class], "open", attributes, 1);
    CHECK_STRING(attributesOf([Base class], "open"), "Ti");
    class_replaceProperty([Derived class], "fresh", NULL, 0);
    CHECK_STRING(attributesOf([Derived class], "fresh"), "");
}

static void checkNamesInOneBuffer(void) {
    const char *names[] = {"delegate", "name", "added", "open", "name"};
    char buffer[16];
    for (int index = 0; index < 10; index++) {
        strcpy(buffer, names[index / 2]);
        CHECK_STRING(property_getName(class_getProperty([Derived class], buffer)), buffer);
    }
    CHECK(!class_getProperty([Derived class], strcpy(buffer, "none")));
}

int main(void) {
    checkList();
    checkAttributes();
    checkAddAndReplace();
    checkNamesInOneBuffer();
}
