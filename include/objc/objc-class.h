// An older name for these two headers.

#ifndef _OBJC_OBJC_CLASS_H
#define _OBJC_OBJC_CLASS_H

#include <objc/message.h>
#include <objc/runtime.h>

#endif
