int main(void)
{
    int unused;
    int total = 0;
    for (int i = 0; i < 3; i++)
        totl += i;
    return total;
}
