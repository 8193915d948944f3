double scale(double x, double factor)
{
    return x * factor;
}
