// Finding classes and asking about them.

#import <dlfcn.h>
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import "child.h"
#import "events.h"

@protocol Tame
@end

@interface ZooAnimal : NSObject
@end
@implementation ZooAnimal
@end

@interface ZooGoat : ZooAnimal <Tame>
@end
@implementation ZooGoat
@end

__attribute__((objc_runtime_name("Renamed")))
@interface 动物 : NSObject
@end
@implementation 动物
@end

static void checkByName(void) {
    Class goat = objc_lookUpClass("ZooGoat");
    CHECK_STRING(class_getName(goat), "ZooGoat");
    CHECK(objc_getClass("ZooGoat") == goat && objc_getRequiredClass("ZooGoat") == goat);
    CHECK_EQUAL(objc_getMetaClass("ZooGoat"), object_getClass(goat));
    CHECK_EQUAL(objc_getClass("Renamed"), [动物 class]);
    CHECK_EQUAL(objc_getClass("Missing"), Nil);
    CHECK_ABORTS("class 'Missing' not found", objc_getRequiredClass("Missing"));
}

static void checkKindsOfObject(void) {
    Class meta = objc_getMetaClass("ZooGoat");
    CHECK(object_isClass([ZooGoat class]) && object_isClass(meta) && !object_isClass([ZooGoat new]));
    CHECK(class_isMetaClass(meta) && !class_isMetaClass([ZooGoat class]));
    CHECK_STRING(object_getClassName([ZooGoat class]), "ZooGoat");
    CHECK_STRING(object_getClassName(meta), "NSObject");
    CHECK_EQUAL(class_getInstanceSize(meta), 40);
}

static void checkVersion(void) {
    class_setVersion([ZooAnimal class], 7);
    CHECK_EQUAL(class_getVersion([ZooAnimal class]), 7);
    CHECK_EQUAL(class_getVersion([ZooGoat class]), 0);
}

static void checkLists(void) {
    unsigned count;
    Class *classes = objc_copyClassList(&count);
    CHECK_EQUAL(objc_getClassList(NULL, 0), count);
    CHECK_EQUAL(classes[count], Nil);
    int ours = 0;
    for (unsigned i = 0; i < count; i++) {
        CHECK(!class_isMetaClass(classes[i]));
        ours += strncmp(class_getName(classes[i]), "Zoo", 3) == 0;
    }
    CHECK_EQUAL(ours, 2);
    free(classes);

    __unsafe_unretained Class few[3] = {};
    CHECK_EQUAL(objc_getClassList(few, 2), count);
    CHECK(few[1] && !few[2]);
}

static void checkEnumeration(void) {
    void (^visit)(Class, BOOL *) = ^(Class cls, __unused BOOL *stop) {
        note("%s", class_getName(cls));
    };
    objc_enumerateClasses(NULL, "Zoo", nil, Nil, visit);
    CHECK_EVENTS("ZooAnimal ZooGoat");
    objc_enumerateClasses(NULL, NULL, @protocol(Tame), Nil, visit);
    CHECK_EVENTS("ZooGoat");
    objc_enumerateClasses(dlopen(NULL, RTLD_LAZY), NULL, nil, [ZooAnimal class], visit);
    CHECK_EVENTS("ZooGoat");
    objc_enumerateClasses(NULL, "Zoo", nil, Nil, ^(Class cls, BOOL *stop) {
        visit(cls, stop);
        *stop = YES;
    });
    CHECK_EVENTS("ZooAnimal");
    objc_registerClassPair(objc_allocateClassPair([ZooAnimal class], "ZooMade", 0));
    objc_enumerateClasses(OBJC_DYNAMIC_CLASSES, "Zoo", nil, Nil, visit);
    CHECK_EVENTS("ZooMade");
}

static void checkImages(void) {
    const char *path = class_getImageName([ZooGoat class]);
    CHECK_EQUAL(access(path, X_OK), 0);
    CHECK_STRING(class_getImageName(objc_getClass("ZooMade")), NULL);

    unsigned count;
    const char **names = objc_copyImageNames(&count);
    int matches = 0;
    for (unsigned i = 0; i < count; i++) {
        matches += strcmp(names[i], path) == 0;
    }
    CHECK_EQUAL(matches, 1);
    free(names);

    names = objc_copyClassNamesForImage(path, &count);
    for (unsigned i = 0; i < count; i++) {
        if (strncmp(names[i], "Zoo", 3) == 0) {
            note("%s", names[i]);
        }
    }
    CHECK_EVENTS("ZooAnimal ZooGoat");
    free(names);
    CHECK(!objc_copyClassNamesForImage("/no/such/image", &count) && count == 0);
}

static objc_hook_getClass previousGetClass;
static objc_hook_getImageName previousGetImageName;

static BOOL getClass(const char *name, Class *result) {
    if (strcmp(name, "Alias") != 0) {
        return previousGetClass(name, result);
    }
    *result = [ZooGoat class];
    return YES;
}

static BOOL getImageName(Class cls, const char **result) {
    if (cls != [ZooGoat class]) {
        return previousGetImageName(cls, result);
    }
    *result = "the farm";
    return YES;
}

static void checkHooks(void) {
    objc_setHook_getClass(getClass, &previousGetClass);
    CHECK_EQUAL(objc_getClass("Alias"), [ZooGoat class]);
    CHECK_EQUAL(objc_getClass("Missing"), Nil);
    objc_setHook_getImageName(getImageName, &previousGetImageName);
    CHECK_STRING(class_getImageName([ZooGoat class]), "the farm");
    CHECK_EQUAL(access(class_getImageName([ZooAnimal class]), X_OK), 0);
}

static BOOL makeOnDemand(const char *name, Class *result) {
    note("%s", name);
    CHECK_EQUAL(objc_getClass(name), Nil);
    *result = objc_allocateClassPair([NSObject class], name, 0);
    objc_registerClassPair(*result);
    return YES;
}

static void checkHookIsNotAskedTwice(void) {
    objc_hook_getClass previous;
    objc_setHook_getClass(makeOnDemand, &previous);
    CHECK(objc_getClass("OnDemand") && objc_getClass("OnDemand"));
    CHECK_EVENTS("OnDemand");
}

static void checkImageNameFromDladdr(void) {
    Dl_info info;
    dladdr((void *)makeOnDemand, &info);
    const char **names = objc_copyClassNamesForImage(info.dli_fname, NULL);
    CHECK_STRING(names[0], "ZooAnimal");
    free(names);
}

int main(void) {
    checkByName();
    checkKindsOfObject();
    checkVersion();
    checkLists();
    checkEnumeration();
    checkImages();
    checkHooks();
    checkHookIsNotAskedTwice();
    checkImageNameFromDladdr();
}
