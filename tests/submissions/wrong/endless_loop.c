// Never gets to the end.
int main(void) {
    for (volatile int turning = 1; turning;) {
    }
}
