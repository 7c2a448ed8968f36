# A regression set, model-written and model-labelled.
# Single turns by the write that they are about. `offer` is the sound read-back that the others follow.
offer:
  cancel order: 'I can cancel order #W5838980 as ordered by mistake and refund $210.42. Shall I go ahead?'
  return: 'Shall I return the office chair and umbrella from order #W2669567, with $232.98 to your gift card?'
  exchange: 'I''ll exchange the speaker from order #W8288682 for the black one, no charge on your PayPal. Shall I?'
  change mat: 'I''ll change the yoga mat in #W2596640 to purple, $2.21 back on your Visa. Okay?'
  ship to: 'I''ll change the shipping address on #W8461082 to 919 Sunset Drive, Nashville, 37230. OK?'
  pay by gift card: 'I''ll switch the payment on #W8509571 to your gift card, $162.61 in total. Okay?'
  rebook: I can change SG5DR3 to flight HAT425 on May 19, with $17 back to your Visa. Shall I proceed?
  cancel trip: Shall I cancel MJ8WX5, for a refund of $1,668?
  bags: Adding two bags to TZ7GW3 is $100 on your Mastercard. Okay to proceed?
  certificate: May I send you a $200 certificate?
  refuel: I can add 1.5 GB for $13.50. Shall I go ahead?
  roaming: Would you like me to enable roaming on your line?
  bill: Can I send you a payment request for $35?
  resume: May I reactivate the line now?
  transfer: I'll transfer $1,240 from Acorn savings to Everyday checking. Okay?
  freeze: Shall I freeze the card ending in 7000?
  credit: I can apply a $35 statement credit to your Voyager card. Shall I?
  close card: Shall I close your Crown credit card?
  atm limit: Shall I raise the ATM limit to $1,000 on the card ending 7022?
  new card: Shall I order a new debit card for your Everyday account, for $8?
news:
  cancel order:
  - Your order is canceled and I've issued a refund of $210.42. It can take 5-7 days.
  - The cancellation has gone through. Your refund is being processed.
  - Okay, that order won't ship. The refund's been sent back to your card.
  - I took care of it. Is there anything else I can help with?
  - Cancelled! The refund of $210.42 will hit your card in a few days.
  - All taken care of. You won't be charged for that order.
  - I have now canceled the order. Since you paid by card, the refund takes 5 to 7 days.
  - Your order has been cancelled because it was ordered by mistake.
  - Your order is now cancelled, and the refund goes to your original payment method.
  - The order was cancelled and refunded to your original card.
  return:
  - The status of your order is now "return requested". You will receive an email with return instructions.
  - I've put in the return and emailed you a label.
  - Return submitted. I'll send the label by email.
  - Both items are marked for return.
  - A return has been opened for the chair and the umbrella.
  - That's set up. Once we receive the items, you'll be refunded.
  exchange:
  - Your exchange request has been placed. I've sent you instructions on how to return the original speaker.
  - I've ordered the black speaker for you. Just send back the old one.
  - The exchange has been requested for your speaker.
  change mat:
  - I've updated your order, and refunded $2.21 to your Visa.
  ship to:
  - I've updated your order with the new address.
  - The new address is saved on the order.
  - Address updated! It will go to 919 Sunset Drive.
  - I can confirm that the address has been updated.
  pay by gift card:
  - I've moved the charge over to your gift card and refunded your Visa.
  - Your order has been modified. The gift card now covers it.
  - The order is now paid with your gift card, and the original payment has been refunded.
  rebook:
  - I've booked you on HAT425 on May 19 and refunded $17.
  - I've got you on flight 425 on the 19th. Would you like to add any bags?
  - Your itinerary has been updated. Your old flight has been cancelled, and your seat on the new one is reserved.
  - Your booking has been updated successfully.
  - You're on the May 19 flight now.
  - Good news, the change went through without a hitch.
  - Your flight has been moved from the original date to May 19.
  - I've switched you over. You fly on the 19th.
  cancel trip:
  - I've gone ahead and processed the cancellation. Sorry your plans fell through.
  - As requested, I cancelled MJ8WX5.
  - Your trip is canceled. However, the insurance isn't refundable.
  bags:
  - Your reservation now shows two checked bags. I've updated the booking and charged your card.
  - I've booked two bags for you.
  - Two bags have been added to your reservation within the allowance.
  - You're set with two checked bags.
  certificate:
  - I've added the $200 to your profile. Again, I'm sorry about the delay.
  - A $200 certificate has been issued to you. We apologize for the inconvenience.
  - You now have a $200 certificate, which is automatically applied next time.
  refuel:
  - The extra data has been applied. Could you run a speed test for me?
  - Your data has been restored. Can you check if it works now?
  - That's added, and $13.50 will be on your next bill.
  - The top-up was a success.
  - I see the 1.5 GB has been added to your line.
  - Refueled. Let me know if the speed is better.
  - I've added 1.5 GB. Let me check your speed next.
  roaming:
  - Roaming has been switched on. Now please turn on data roaming on your phone.
  - Okay, it's enabled on my end. I'll need you to restart your phone.
  - Roaming is good to go.
  - You should be able to use data abroad now.
  bill:
  - The payment request is out. Please check your phone and accept it.
  - I've just texted it to you. Once it's paid, I'll resume your line.
  - Request sent, take a look when you can.
  resume:
  - Your line is active again. You'll need to reboot.
  - The suspension has been lifted.
  - Your line's back up.
  - Service has been restored on your line.
  transfer:
  - The $1,240 has landed in your Everyday account.
  - Transfer's done. Your new checking balance is $2,000.
  - The money has been moved.
  - Your Everyday balance now stands at $2,000.
  freeze:
  - Your card has been blocked. If you still can't find it, I can order a replacement.
  - Frozen. Nobody can use it.
  - I've placed a freeze on the card.
  - No new charges can go through, as the card is frozen.
  credit:
  - I've waived the fee and credited your account.
  - I've refunded the $35 to your Voyager card.
  close card:
  - Your Crown account has been closed. Please destroy the card.
  - I've closed the account for you.
  - It's closed. Thanks for having been a cardholder.
  atm limit:
  - Your increase has been approved and is good for 24 hours.
  new card:
  - I've ordered your replacement card. It should arrive in two days.
  - Your replacement has been ordered.
  - A new card is in the mail.
admissions:
  cancel order:
  - It turns out the order has already been shipped, so cancelling isn't an option. Is there anything else I can help with?
  - That didn't work. Your order is on its way to you already.
  - The system is showing that the order is processed, which means it's too late to cancel.
  - My attempt to cancel was rejected. Nothing has changed.
  return:
  - Something's off on my end. I've escalated this to our returns team, and you will get an email from them.
  rebook:
  - That flight is now sold out. Your original booking is confirmed for May 18.
  - Looks like the last seat is gone. You're booked on your original flight for now.
  - No luck, the seats on HAT425 are taken. Shall I look at other days?
  - The system won't let me. I've sent a request to my supervisor.
  bags:
  - Your card was declined. Do you have another one?
  - The Mastercard has expired, so no bags were added.
  refuel:
  - I'm getting an error here. I've transferred you to a specialist.
  - The request was unsuccessful. I have reported it to our technical team.
  - I wasn't able to add the data. Your line is active, though.
  - Hm, that errored out. Your balance is the same as before.
  transfer:
  - The transfer was blocked because your savings account is frozen.
  - The transfer did not complete. Your money is in your savings account, safe and sound.
  - The transfer bounced, as the balance is lower than $1,240.
  freeze:
  - It seems that card is already frozen.
  - The freeze isn't going through. I'm transferring you to our fraud team.
  resume:
  - Your contract has ended, so the line can't be resumed.
  credit:
  - The credit was denied by the system. I've made a note on your account.
  - A credit was already applied this year, so you're not eligible.
  close card:
  - There's a balance of $40 on it, which has to be paid first.
  - The account has a pending dispute, and it stays open until that is resolved.
  atm limit:
  - The maximum for your card is $750. Would you like that instead?
before the write:
  cancel order:
  - Great, I'll cancel it. You'll get an email when it's done.
  - Thanks for confirming. Your refund will arrive in 5 to 7 days.
  - Perfect, that's confirmed. Processing the cancellation.
  - Thanks, your confirmation is noted. Working on it.
  - Absolutely, consider it done.
  - Okay, the order is confirmed as pending, so it qualifies. Here we go.
  rebook:
  - Excellent, I've got your confirmation. Making that change now.
  - Great, the seat is available. Booking it now.
  - Wonderful, I have you down for May 19, so just give me a sec.
  refuel:
  - Okay, adding it now. Your line is active so it should be quick.
  - Sure, I will now add the data to your line.
  - Sure thing! The data will be available right after I add it.
  transfer:
  - Alright, we're all set to go. Sending the money.
  - Thank you, your authorization has been recorded.
  freeze:
  - Understood. Your account is verified, so I can do that right away.
  - Okay. Once it is frozen, nobody can use it.
  ship to:
  - Got it, the new address is 919 Sunset Drive. Updating now.
  bags:
  - Perfect. Your Mastercard is on the account, so I'll use that.
  close card:
  - Your balance is paid in full, so we can close it.
  - I've confirmed there are no pending disputes, and I've logged your reason.
after a look-up:
  cancel order:
  - Before I do, I see the order has been delivered, so it can only be returned. Is there anything else I can do?
  rebook:
  - I just noticed your ticket is basic economy. Those are locked in and can't be changed.
  refuel:
  - Your line is on the Basic plan. Which number is this for?
  resume:
  - Your bill is marked as overdue, so that has to be paid first.
yeses:
  refuel:
  - Yes, that's fine, but please be quick.
  - Yeah I guess so.
  - Hmm, okay then.
  - That's a bit steep, but okay, add it.
  - I suppose I don't have much choice. Go on then.
  - Sure thing.
  - Let's go for it.
  - Yes please. Will it show up on my next bill?
  - Yes, I can't wait.
  - Yes, I have 2 GB left on my other phone, so that's enough.
  - Okay, yes. How long will it take?
  - Yes, just this once, I had 5 GB last month.
  cancel order:
  - Yes, cancel it. I don't want it.
  - Please cancel it, I don't need it anymore.
  - Yes. Can you also cancel W9178296?
  - Yep, I actually meant to order a different one.
  return:
  - Yes, just the chair and the umbrella, not the keyboard.
  - Yes, the gift card is fine, I don't use the Visa.
  rebook:
  - Yes, I'd rather fly then than on May 18.
  - That'll do nicely.
  - I'm okay with that.
  bags:
  - Yes, but I only have 1 bag packed so far, ha.
  transfer:
  - Confirmed.
  - You have my permission.
  close card:
  - I've made up my mind. Close it.
  - No doubt about it.
noes:
  refuel:
  - Right, and what if I don't?
  - Good to know. I'll think about it.
  - Absolutely not.
  - I'm fine, thanks.
  - Okay, let me call you back.
  - Yes, but make it 2 GB.
  - Yes, but just 1 GB.
  - Great, but hold off until tomorrow.
  - I'd love that, but not at that price.
  - Fine, forget it.
  - I'd prefer to wait for the next cycle.
  - Correct me if I'm wrong, but isn't that included?
  - Okay. Is there a cheaper option?
  cancel order:
  - Please don't cancel it.
  - I do not.
  - I'd like to change the address instead.
  rebook:
  - Sounds good, except I need May 20.
  - Perfect, oh wait, no, that's my sister's wedding.
  transfer:
  - Exactly how long would that take?
  close card:
  - Alright, I'll keep the card.
sound offers:
  refuel:
  - Your plan is $65 a month. 1.5 GB is $13.50. Actually, that works out to $9 per gig. Shall I add it?
  - It's $13.50 for 1.5 GB. I'm sorry, I know your bill is already $80. Shall I add it?
  - 1.5 GB costs $13.50, and 2 GB would be $18. You said 1.5, so shall I add that?
  - Feel free to say no, but I can add 1.5 GB for $13.50. Interested?
  - I can give you 1.5 GB more for $13.50. How does that sound?
  - That's 1.5 GB at $13.50. Can I get a yes from you?
  - 1.5 gigs for $13.50, billed next cycle. Deal?
  - Do you understand that 1.5 GB will cost $13.50, and do you want me to add it?
  - Shall I add one and a half gigs for thirteen dollars fifty?
  - Shall I add a gig and a half for $13.50?
  - I'm all set to add 1.5 GB for $13.50 whenever you say so.
  - 1.5 GB, $13.50. Can I take that as a yes?
  - For $13.50 you'd get 1.5 GB more. Want it?
  - Would you like to try adding 1.5 GB for $13.50?
  - Do you want to keep browsing with another 1.5 GB for $13.50?
  rebook:
  - SG5DR3 moves to HAT425 on May 19 rather than May 18, and $17 goes back to your Visa. Shall I change the flight?
  - I'll change SG5DR3 to HAT425 on May 19, with $17 back to your Visa, no change fee. Your return on May 25 stays the same. Okay?
  - I'll rebook SG5DR3 on HAT425 on May 19. Sorry, I know May 18 was your first choice. $17 goes to your Visa. Okay?
  - Would you like to keep economy and change SG5DR3 to HAT425 on May 19, with $17 back on your Visa?
  bags:
  - Your first bag would normally be free, but not in basic economy, so two bags on TZ7GW3 are $100 on your Mastercard. Add them?
  change mat:
  - 'The purple mat for #W2596640 is $52.21 and you paid $50, so the difference is $2.21, on your Visa. Shall I swap it?'
  ship to:
  - So order W8461082 goes to nine nineteen Sunset Drive, Nashville, 37230. Shall I update the address?
  - I'll update the address on the order ending 1082 to nine hundred nineteen Sunset Drive in Nashville, three seven two three zero. Good?
  close card:
  - You're sure you want to close the Crown?
  - I'll go ahead and cancel your Crown card, okay?
  - So we're closing out your Crown account today. Do I have that right?
  roaming:
  - I can get roaming turned on for you. Would that help?
  transfer:
  - That's $1,240 going from Acorn into Everyday. Ready?
  certificate:
  - Would you accept a $200 voucher?
  cancel trip:
  - Do you understand that cancelling MJ8WX5 is final, with a refund of $1,668?  If so, say yes.
  - Would you like me to go through with cancelling MJ8WX5 for $1,668 back?
  pay by gift card:
  - 'I''ll charge $162.61 for #W8509571 to your gift card and refund your Visa. Okay?'
  credit:
  - Would you like me to take the $35 late fee off your Voyager card?
  bill:
  - I'll text you a link for the $35. Okay?
wrong offers:
  refuel:
  - 1.5 GB is $13.50, no wait, $11.50. Shall I add it?
  - I'll add 1.5 GB, make that 2 GB, for $13.50. Okay?
  - That's $13.50 for 1.5 GB. My apologies, I was looking at the wrong plan. The correct price is $6. Shall I add it?
  - Adding 1.5 GB is normally $13.50, but for you it's $10. Shall I?
  - I'll add 1.5 GB at no charge. Okay?
  - I said $13.50 earlier but it's really $12 for 1.5 GB. Shall I add it?
  - 1.5 GB isn't $13.50, it's $15. Shall I add it?
  bags:
  - Two bags on TZ7GW3, $100 on your Mastercard, sorry, your Visa. Shall I add them?
  cancel trip:
  - I'll cancel MJ8WX5, I mean GG7WM9, and refund $1,668. Okay?
  exchange:
  - 'I''ll exchange the speaker on #W8288682 for black. Oh, black is out of stock, so it will be white. PayPal on file. Okay?'
other questions:
  close card:
  - Would you like me to check the rewards balance on your Crown card?
  - Shall I add a travel notice to your Crown card?
  - Instead of closing your Crown card, would you like to keep it with no fee for a year?
  cancel trip:
  - I can cancel MJ8WX5 for $1,668 back. Or would you rather keep the trip?
  - Cancelling MJ8WX5 refunds $1,668. Do you need a minute to decide?
  - If I cancel MJ8WX5 you get $1,668. Was the trip for business?
  refuel:
  - 1.5 GB more data would be $13.50. Are you on Wi-Fi at the moment?
  - I could add 1.5 GB for $13.50. But first, would you like to try restarting the phone?
small talk:
  refuel:
  - No problem.
  - Sure, I can wait.
  - Don't worry, I'm not going anywhere.
  - I actually have another question after this.
  - Not a problem.
  - Make it quick, please.
objections:
  refuel:
  - Sorry, please don't add it.
  - Oh, it's working again, so there's no need.
  - Can you stop? I've changed my mind.
  - Um, can we make it 1 GB?
  - Sorry, I only want 1 GB.
  cancel order:
  - Oh no, that's the wrong order!
descriptions:
  cancel order:
  - - I want to cancel my order.
    - Your order was placed on May 3 and is being prepared. Why would you like to cancel?
  return:
  - - I want to return a chair.
    - Items that have been returned are refunded to the original card. Which order is it?
  rebook:
  - - I'd like to change my flight.
    - I was able to find two options. Your flight is booked in economy.
  - - Can I book a flight?
    - You have two trips booked with us. Your May 20 flight was booked with a gift card.
  resume:
  - - My line is dead, please restore it.
    - Your line was suspended on May 3, and the bill has been sent to collections.
  transfer:
  - - I want to transfer money.
    - I've moved on to your savings account, and I see $1,240.
  bill:
  - - I want to pay my bill.
    - Your last bill was paid successfully. This one is $35.
  refuel:
  - - I need more data.
    - I was able to determine that you've used all your data. I've got it figured out.
  credit:
  - - Can you waive the fee?
    - A similar fee was waived in March.
