// OBJC_HELP lists the switches, and OBJC_DEBUG_DONT_CRASH makes a fatal error a plain failure.
//
// env: OBJC_HELP=YES
// env: OBJC_DEBUG_DONT_CRASH=YES
// stderr: OBJC_DISABLE_NONPOINTER_ISA: \w+
// stderr: class 'Missing' not found
// stderr: objc\[\d+\]: HALTED
// status: 1

#import <objc/runtime.h>

int main(void) {
    objc_getRequiredClass("Missing");
}
