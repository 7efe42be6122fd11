// A model object of the user's own, with the poor hash that such objects often have.

#include "bench.h"

@interface Cell : NSObject <NSCopying> {
    long _row;
    long _column;
}
@property (nonatomic) long row;
@property (nonatomic) long column;
@end

@implementation Cell

@synthesize row = _row, column = _column;

+ (id)cellAtRow:(long)row column:(long)column {
    Cell *cell = [[self new] autorelease];
    cell->_row = row;
    cell->_column = column;
    return cell;
}

- (NSUInteger)hash {
    return _row ^ _column;
}

- (BOOL)isEqual:(id)other {
    return ((Cell *)other)->_row == _row && ((Cell *)other)->_column == _column;
}

- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
}

@end
