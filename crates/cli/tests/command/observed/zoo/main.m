// A program to debug. The tests stop at the lines that end in comments.

#import "Animal.h"

@interface Dog : Animal {
  @public
    int _age;
    int _mood : 3;
    unsigned _tricks : 4;
}
@end

@implementation Dog
- (void)test2:(int)first b:(int)second {
    NSString *one = @"one", *two = @"两个", *three = @"three";
    id cls = [Animal class];
    void *p = &cls;
    NSLog(@"%@", [(__bridge Animal *)p name]); // in the method
}
@end

int main(void) {
    NSObject *obj = [[NSObject alloc] init];
    Dog *dog = [Dog alloc]; // before the allocation
    dog->_age = 18;
    dog->_mood = -2;
    dog->_tricks = 9;
    dog.name = @"Rex";
    id text = @"text", tagged = [NSString stringWithFormat:@"n%d", 1], nothing = nil;
    NSArray *list = @[ dog, text ];
    [dog speak]; // before the sends
    [dog speak];
    [dog test2:1 b:2];
    return 0;
}
