// An executable that subclasses and extends the library's class.

#import "check.h"
#import "shapes.h"

@interface Square : Shape
@property char mark;
@property id label;
@end

@implementation Square

+ (void)load {
    puts("executable loads");
}

- (int)sides {
    return [super sides] + 4;
}

@end

@implementation Shape (Corners)

- (int)corners {
    return self.sides;
}

@end

// Only the class list refers to this.
@interface Unmentioned : NSObject
@end

@implementation Unmentioned
@end

int main(void) {
    Square *square = [Square new];
    square.mark = 'x';
    square.label = [Shape class];
    [square scribble];
    CHECK(square.mark == 'x' && square.label == [Shape class]);
    CHECK_EQUAL([square corners], 4);
    CHECK_EQUAL([Shape protocolInLibrary], @protocol(Drawable));
    CHECK_EQUAL([Shape selectorInLibrary], @selector(sides));
    CHECK(objc_getClass("Unmentioned"));
    printf("mark is at %td\n", ivar_getOffset(class_getInstanceVariable([Square class], "_mark")));
}
