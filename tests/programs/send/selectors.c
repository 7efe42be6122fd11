// A selector is the address of its one name. All of this works from plain C.

#include <objc/message.h>
#include "check.h"

static void checkEqualNamesAreOneSelector(void) {
    char name[] = "made:up:";
    SEL selector = sel_registerName(name);
    CHECK(sel_getName(selector) != name);
    name[0] = 'x';
    CHECK_EQUAL(sel_getUid("made:up:"), selector);
    CHECK(sel_isEqual(selector, sel_registerName("made:up:")));
    CHECK(!sel_isEqual(selector, sel_registerName(name)));
    CHECK_STRING((const char *)selector, "made:up:");
}

static void checkOnlyTheSelectorIsMapped(void) {
    char name[] = "init";
    CHECK(sel_isMapped(sel_registerName(name)));
    CHECK(!sel_isMapped((SEL)name));
}

static void checkUnusualNames(void) {
    CHECK_STRING(sel_getName(sel_registerName("")), "");
    CHECK_STRING(sel_getName(sel_registerName("问候:")), "问候:");
    CHECK_STRING(sel_getName(sel_registerName("\xff\xfe")), "\xff\xfe");
}

static void checkSendFromC(void) {
    id (*send)(id, SEL) = (void *)objc_msgSend;
    id object = send((id)objc_getClass("NSObject"), sel_registerName("new"));
    CHECK_STRING(object_getClassName(object), "NSObject");
    send(object, sel_registerName("release"));
}

int main(void) {
    checkEqualNamesAreOneSelector();
    checkOnlyTheSelectorIsMapped();
    checkUnusualNames();
    checkSendFromC();
}
