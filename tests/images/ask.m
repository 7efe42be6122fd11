// Says whether the category in only-category.m has arrived.

#import <objc/NSObject.h>
#import <stdio.h>

int main(void) {
    puts([NSObject instancesRespondToSelector:@selector(answer)] ? "attached" : "missing");
}
