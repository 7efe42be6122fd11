#import "Greeter.h"
#import <dlfcn.h>

int main(int argc, char **argv) {
    @autoreleasepool {
        Greeter *greeter = [Greeter new];
        puts(greeter.greeting.UTF8String);
        puts(greeter.shout.UTF8String);

        if (!dlopen(argv[1], RTLD_NOW)) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
        greeter = [NSClassFromString(@"French") new];
        puts(greeter.greeting.UTF8String);
    }
}
