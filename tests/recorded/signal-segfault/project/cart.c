int main(void) {
    int *price = 0;
    return *price;
}
