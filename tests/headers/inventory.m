// Prints what the library holds, a tab-separated fact a line, for the test that holds it against the headers.

#import <objc/runtime.h>
#include <stdio.h>
#include <stdlib.h>

static void print_methods(Class cls, char sign) {
    Method *methods = class_copyMethodList(cls, NULL);
    for (Method *method = methods; method && *method; method++) {
        printf("method\t%s\t%c%s\t%s\n", class_getName(cls), sign, sel_getName(method_getName(*method)),
               method_getTypeEncoding(*method));
    }
    free(methods);
}

int main(void) {
    Protocol *__unsafe_unretained *protocols = objc_copyProtocolList(NULL);
    for (Class *cls = objc_copyClassList(NULL); *cls; cls++) {
        printf("class\t%s\t%s\n", class_getName(*cls), class_getName(class_getSuperclass(*cls)));
        print_methods(*cls, '-');
        print_methods(object_getClass(*cls), '+');
        for (int index = 0; protocols[index]; index++) {
            if (class_conformsToProtocol(*cls, protocols[index])) {
                printf("adopts\t%s\t%s\n", class_getName(*cls), protocol_getName(protocols[index]));
            }
        }
    }
}
