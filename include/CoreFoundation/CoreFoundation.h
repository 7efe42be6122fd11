// The C interface to Foundation's objects.

#pragma once

#include <CoreFoundation/CFArray.h>
#include <CoreFoundation/CFBase.h>
<<<<<<< HEAD
#include <CoreFoundation/CFRunLoop.h>
=======
#include <CoreFoundation/CFDictionary.h>
#include <CoreFoundation/CFSet.h>
>>>>>>> 6027f26 (Add pointer collections, caches, index paths and CoreFoundation's collections)
