// `@import` works with no flag, among imports of the same headers and of the C library.
// stdout: ^Animal 3 1$

#include <stdio.h>

@import Foundation;
@import Foundation.NSString;
@import ObjectiveC.runtime;

#import <Foundation/Foundation.h>
#import <malloc/malloc.h>
#import <objc/message.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>

@interface Animal : NSObject
@end

@implementation Animal
@end

int main(void) {
    struct stat status;
    NSString *name = @"cat";
    printf("%s %lu %d\n", class_getName([Animal class]), name.length, stat("/", &status) == 0);
}
