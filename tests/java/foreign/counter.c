// A library whose state shows whether it has been loaded anew.
int count = 40;

int next_count(void) { return ++count; }
