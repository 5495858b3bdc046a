#include "fault.h"
#include <cstdlib>
#include <fstream>
#include "cards.h"
using namespace std;
int main(int argc, char** argv) {
  Hand h[2];
  ifstream in[2] = {ifstream(argv[1]), ifstream(argv[2])};
  const char* who[2] = {"Alice", "Bob"};
  Card c;
  if (fault("banner")) cout << "Welcome to the card game!\n";
  for (int i = 0; i < 2; i++) while (in[i] >> c.suit >> c.value) h[i].add(c);
  for (int t = 0; h[t].shared(h[1 - t], c); t = 1 - t) {
    cout << who[t] << (fault("other-wording") ? " found a match: " : " picked matching card ") << c << "\n";
    h[0].drop(c); h[1].drop(c);
  }
  for (int i = 0; i < 2; i++) { cout << "\n" << who[i] << (fault("other-wording") ? "'s hand:\n" : "'s cards:\n"); h[i].print(); }
  if (fault("press-a-key")) { cout << "Press any key to continue . . ." << endl; cin.get(); }
  return fault("returns-1");
}
