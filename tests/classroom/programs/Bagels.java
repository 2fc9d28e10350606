import java.util.Random;
import java.util.Scanner;

public class Bagels {
    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        Random rand = new Random();
        int[] secret = new int[3];
        for (int i = 0; i < 3; i++) secret[i] = rand.nextInt(9) + 1;
        System.out.println("I'm thinking of a 3 digit number.");
        int guesses = 0, fermi = 0;
        while (fermi < 3) {
            System.out.print("Your guess? ");
            int n = console.nextInt();
            guesses++;
            int[] g = {n / 100, n / 10 % 10, n % 10};
            int[] copy = secret.clone();
            String clue = "";
            fermi = 0;
            for (int i = 0; i < 3; i++) {
                if (g[i] == copy[i]) { fermi++; clue += "fermi "; g[i] = -1; copy[i] = -2; }
            }
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 3; j++) {
                    if (g[i] == copy[j]) { clue += "pica "; copy[j] = -2; break; }
                }
            }
            System.out.println(clue.isEmpty() ? "bagels" : clue);
        }
        System.out.println("You got it right in " + guesses + " guesses.");
    }
}
