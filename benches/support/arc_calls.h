// The calls that ARC emits, for files without ARC, where the optimizer cannot pair them away.

id objc_retain(id object);
void objc_release(id object);
id objc_initWeak(id *slot, id object);
id objc_loadWeakRetained(id *slot);
void objc_destroyWeak(id *slot);
