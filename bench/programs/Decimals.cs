// Invoices and compound interest in decimal arithmetic.
using System;

static class Program
{
    const int Rounds = 571;

    static void Main()
    {
        decimal total = 0;
        for (int round = 0; round < Rounds * 100; round++)
        {
            decimal balance = 250000m + round, rate = 0.045m / 12;
            for (int month = 1; month <= 100; month++)
            {
                decimal interest = Math.Round(balance * rate, 2), price = month * 1.25m;
                balance += interest - 1500m;
                total += price > 50m ? price * 0.9m : price;
                if (month % 10 == 0) total += Math.Round(interest / 3, 2);
            }
            total += balance;
        }
        Console.WriteLine((long)total);
    }
}
