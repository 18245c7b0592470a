int main(void)
{
    int spare;
    return 0;
}
